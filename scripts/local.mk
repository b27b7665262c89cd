EXTRA_DIST += \
	scripts/benchmark \
	scripts/benchmark-concurrent \
	scripts/benchmark-deferred \
	scripts/benchmark-dwp \
	scripts/benchmark-edits \
	scripts/benchmark-incremental \
	scripts/benchmarking \
	scripts/build \
	scripts/build-libraries \
	scripts/check-portability \
	scripts/check-structure \
	scripts/cross-check \
	scripts/edits \
	scripts/install-packages \
	scripts/lint \
	scripts/sanitize \
	scripts/self-link \
	scripts/setup \
	scripts/test \
	scripts/unpack-foreign-packages \
	scripts/workloads \
	.clang-format \
	.clang-tidy \
	mypy.ini \
	ruff.toml

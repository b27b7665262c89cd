cc_library(
    name = "registry",
    srcs = ["registry.cc"],
    hdrs = ["registry.hh"],
)

# Nothing refers to it, so only alwayslink brings it in.
cc_library(
    name = "wanted",
    srcs = ["entry.cc"],
    local_defines = ["NUMBER=1"],
    deps = [":registry"],
    alwayslink = True,
)

cc_library(
    name = "unwanted",
    srcs = ["entry.cc"],
    linkstatic = True,
    local_defines = ["NUMBER=2"],
    deps = [":registry"],
)

# cc_test would download a coverage tool.
[cc_binary(
    name = name,
    srcs = ["registry_test.cc"],
    linkstatic = name == "static_test",
    deps = [
        ":registry",
        ":unwanted",
        ":wanted",
    ],
) for name in [
    "static_test",
    "dynamic_test",
]]

# LD_RUN_PATH does not reach a static PIE, whose start-up code would crash on it.
unlike_gnu_ld "its static PIE gets one"
empty_main
for mode in "${STATIC_MODES[@]}"; do
    LD_RUN_PATH=/unwanted $CC $mode main.o -o prog
    run ./prog
done

# A live function keeps its exception table and the types it catches; a dead one's FDE keeps nothing.
compile main.cc -ffunction-sections -fdata-sections <<'EOF'
struct Live { int value; };
struct OnlyCaught {};
struct Dead {};
void thrower() { throw Live{ 50 }; }
int dead() { try { thrower(); } catch (Dead) { return 1; } return 0; }
int main() { try { thrower(); } catch (OnlyCaught) { return 2; } catch (Live live) { return live.value; } }
EOF
$CXX main.o -Wl,--gc-sections -o prog
expect_status 50 run ./prog
expect_no_match ' dead\(\)|typeinfo for Dead' $NM -C prog

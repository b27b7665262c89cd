int common_bytes[3] __attribute__((common, aligned(32)));
char common_byte __attribute__((common));
__thread char other_tls[5] = "four";
static const int item __attribute__((used, retain, section("items"))) = 20;
int stage;

static void __attribute__((constructor(200))) early(void)
{
    stage = stage * 10 + 2;
}

int __attribute__((noinline, cold)) rare(int value)
{
    return value * 3;
}

const char *tail(void)
{
    return "merged string";
}

double scale(int value)
{
    switch (value) {
    case 0:
        return rare(1) * 1.25;
    case 1:
        return rare(2) + 7.75;
    case 2:
        return stage;
    case 3:
        return common_byte;
    case 4:
        return *tail();
    default:
        return 0.5;
    }
}

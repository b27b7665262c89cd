static __thread int ticket = 7;

int next_ticket(void)
{
    return ticket++;
}

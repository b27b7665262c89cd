/* A module that tells where the kernel is. */
#include <linux/module.h>

static int __init witness_init(void)
{
    pr_info("witness: _printk is at %px\n", _printk);
    return 0;
}

module_init(witness_init);
MODULE_LICENSE("GPL");

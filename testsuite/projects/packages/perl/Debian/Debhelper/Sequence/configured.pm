# An add-on for dh, which makes it build and test a tree without configuring it again.
use strict;
use warnings;
use Debian::Debhelper::Dh_Lib;

remove_command('dh_update_autotools_config');
remove_command('dh_auto_configure');

1;

// Packages are named, and Verilator finds the modules in the folders.
$IBEX/dv/uvm/core_ibex/common/prim/prim_pkg.sv
$IBEX/vendor/lowrisc_ip/ip/prim/rtl/prim_ram_1p_pkg.sv
$IBEX/vendor/lowrisc_ip/ip/prim/rtl/prim_secded_pkg.sv
$IBEX/vendor/lowrisc_ip/ip/prim/rtl/prim_mubi_pkg.sv
$IBEX/vendor/lowrisc_ip/ip/prim/rtl/prim_util_pkg.sv
$IBEX/vendor/lowrisc_ip/ip/prim/rtl/prim_count_pkg.sv
$IBEX/vendor/lowrisc_ip/ip/prim/rtl/prim_cipher_pkg.sv
$IBEX/rtl/ibex_pkg.sv
$IBEX/rtl/ibex_top.sv
-y $IBEX/rtl
-y $IBEX/dv/uvm/core_ibex/common/prim
-y $IBEX/vendor/lowrisc_ip/ip/prim/rtl
-y $IBEX/vendor/lowrisc_ip/ip/prim_generic/rtl
+incdir+$IBEX/vendor/lowrisc_ip/dv/sv/dv_utils

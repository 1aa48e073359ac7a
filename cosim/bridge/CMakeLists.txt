pqvp_folder(
  SOURCES axi_lite_manager.cpp block_rig.cpp clocked_design.cpp fst_merge.cpp handover.cpp
          port_stress.cpp rtl_accelerator.cpp waveform.cpp
  PUBLIC cosim_check cosim_plugin
  PRIVATE fstapi)

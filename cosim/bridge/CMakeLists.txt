pqvp_folder(
  SOURCES axi_lite_manager.cpp block_rig.cpp clocked_design.cpp fst_writer.cpp handover.cpp
          port_stress.cpp power_up_trial.cpp recording.cpp rtl_accelerator.cpp rtl_run.cpp twins.cpp
          waveform.cpp
  PUBLIC cosim_check cosim_plugin
  PRIVATE fstapi)

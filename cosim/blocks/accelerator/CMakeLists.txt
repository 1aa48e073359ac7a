pqvp_folder(
  SOURCES block_rig.cpp handover.cpp port_stress.cpp power_up_trial.cpp rtl_accelerator.cpp
  PUBLIC cosim_check cosim_transactors)

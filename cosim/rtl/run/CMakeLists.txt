pqvp_folder(
  SOURCES clocked_design.cpp fst_writer.cpp recording.cpp rtl_run.cpp twins.cpp waveform.cpp
  PUBLIC cosim_rtl_plugin models_common
  PRIVATE fstapi)

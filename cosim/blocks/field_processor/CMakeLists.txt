pqvp_folder(
  SOURCES checker.cpp common_block.cpp generator.cpp
  PUBLIC cosim_check models_microcode
  PRIVATE cosim_golden_common models_field_processor)

pqvp_folder(
  COLD SOURCES builder.cpp cache.cpp design.cpp diagnosis.cpp file_list.cpp fusesoc.cpp list_words.cpp
               locator.cpp manifest.cpp outline.cpp plugin.cpp sampling.cpp signal.cpp sources.cpp
               tool.cpp verilated_model.cpp
  PUBLIC base)

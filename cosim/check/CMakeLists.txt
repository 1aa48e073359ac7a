pqvp_folder(
  SOURCES auditor.cpp bench.cpp describe.cpp fuzzer.cpp journal.cpp monitor.cpp replay_file.cpp
          replay_lines.cpp scoreboard.cpp
  PUBLIC models_accelerator
  PRIVATE Boost::json)

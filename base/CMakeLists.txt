pqvp_folder(
  SOURCES bytes.cpp file_reader.cpp files.cpp inputs.cpp installation.cpp interruption.cpp line_reader.cpp names.cpp numbers.cpp output_file.cpp parameters.cpp process.cpp spool.cpp verdict.cpp
  PUBLIC fmt::fmt)

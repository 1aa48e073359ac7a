# The registry lists what pqvp_scheme_family() and pqvp_scheme_firmware() have declared.
get_property(families GLOBAL PROPERTY PQVP_SCHEME_FAMILIES)
get_property(images GLOBAL PROPERTY PQVP_SCHEME_IMAGES)
list(TRANSFORM families REPLACE ".+" "std::vector<Scheme> \\0_schemes()@semicolon@\n"
     OUTPUT_VARIABLE declarations)
list(TRANSFORM families REPLACE ".+" "{\"\\0\", golden::\\0_schemes},\n" OUTPUT_VARIABLE rows)
list(TRANSFORM images REPLACE "(.+)-(.+)" "{\"\\1\", \"\\2\"},\n")
list(JOIN declarations "" declarations)
string(REPLACE "@semicolon@" ";" declarations "${declarations}")
list(JOIN rows "" rows)
list(JOIN images "" images)
configure_file(built.cpp.in built.cpp @ONLY)

list(TRANSFORM families PREPEND cosim_golden_)
pqvp_folder(
  SOURCES acvp.cpp acvp_document.cpp acvp_node.cpp acvp_plan.cpp examiner.cpp known_answers.cpp
          record_plan.cpp registry.cpp rsp.cpp spooled_json.cpp
          "${CMAKE_CURRENT_BINARY_DIR}/built.cpp"
  PUBLIC cosim_golden_common
  PRIVATE ${families} Boost::json)

# Cross-builds firmware for pqvp's SoC from any CMake project, which needs no C compiler of its own:
#
#   include(path/to/pqvp/cmake/PqvpFirmware.cmake)
#   pqvp_add_firmware(hello SOURCES hello.c)
include_guard(GLOBAL)

find_program(PQVP_FIRMWARE_CC riscv64-unknown-elf-gcc REQUIRED)
find_program(PQVP_FIRMWARE_AR riscv64-unknown-elf-ar REQUIRED)
find_program(PQVP_CCACHE ccache)
get_filename_component(_pqvp_firmware_dir "${CMAKE_CURRENT_LIST_DIR}/../firmware" ABSOLUTE)
set(PQVP_FIRMWARE_DIR "${_pqvp_firmware_dir}" CACHE INTERNAL "The root of firmware includes")

# Naming Zicsr in -march would match no multilib; in version 2.2 of the ISA it is part of I.
set(PQVP_FIRMWARE_TARGET -march=rv32imac -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs
    CACHE INTERNAL "Flags for compiling and linking firmware")

# Compiles arg_SOURCES with arg_DEFINES, arg_INCLUDE_DIRECTORIES and arg_OPTIONS.
function(_pqvp_compile_firmware name objects_variable)
  set(flags ${PQVP_FIRMWARE_TARGET} -O2 -g -ffunction-sections -fdata-sections -Wall -Wextra)
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES PQVP_FIRMWARE_DIR)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND flags "-I${folder}")
  endforeach()
  list(TRANSFORM arg_DEFINES PREPEND -D)
  list(APPEND flags ${arg_DEFINES} ${PQVP_FIRMWARE_OPTIONS} ${arg_OPTIONS})
  set(launcher "")
  if(PQVP_CCACHE)
    set(launcher "${PQVP_CCACHE}")
  endif()
  if(_PQVP_FIRMWARE_IS_SHIPPED)
    # Its sources are named "firmware/...". GCC 12 hides -ffile-prefix-map from the assembler.
    foreach(map "${PQVP_FIRMWARE_DIR}=firmware" "${CMAKE_CURRENT_BINARY_DIR}=.")
      list(APPEND flags "-fdebug-prefix-map=${map}" "-fmacro-prefix-map=${map}")
    endforeach()
    # With a base folder, ccache would rewrite the paths before the maps see them.
    list(PREPEND launcher env CCACHE_BASEDIR= CCACHE_DEPEND=1)
  endif()

  # Headers among the sources are generated ones, which must be there first.
  set(headers ${arg_SOURCES})
  list(FILTER headers INCLUDE REGEX "\\.h$")
  list(FILTER arg_SOURCES EXCLUDE REGEX "\\.h$")

  set(objects "")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}.dir")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(file "${source}" NAME)
    list(LENGTH objects index)  # Tells apart files of the same name.
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${name}.dir/${index}-${file}.o")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND ${launcher} "${PQVP_FIRMWARE_CC}" ${flags} -MD -MF "${object}.d" -c "${source}"
              -o "${object}"
      DEPENDS "${source}" ${headers}
      DEPFILE "${object}.d"
      COMMENT "Compiling ${file} for ${name}"
      VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(${objects_variable} "${objects}" PARENT_SCOPE)
endfunction()

# pqvp_add_firmware_library(NAME SOURCES file... [DEFINES name[=value]...]
#                           [INCLUDE_DIRECTORIES folder...] [OPTIONS flag...])
#
# An archive for the LIBRARIES of pqvp_add_firmware().
function(pqvp_add_firmware_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  _pqvp_compile_firmware(${name} objects)
  set(archive "${CMAKE_CURRENT_BINARY_DIR}/lib${name}.a")
  add_custom_command(
    OUTPUT "${archive}"
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${archive}"
    COMMAND "${PQVP_FIRMWARE_AR}" rcs "${archive}" ${objects}
    DEPENDS ${objects}
    COMMENT "Archiving ${name}"
    VERBATIM)
  add_custom_target(${name} DEPENDS "${archive}")
  set_target_properties(${name} PROPERTIES PQVP_ARCHIVE "${archive}")
endfunction()

# pqvp_add_firmware(NAME SOURCES file... [LIBRARIES name...] [DEFINES name[=value]...]
#                   [INCLUDE_DIRECTORIES folder...] [OPTIONS flag...] [OUTPUT file]
#                   [STACK_SIZE bytes] [LINKER_SCRIPT file] [SEMIHOSTING] [KIND kem|sign])
#
# The target NAME builds NAME.elf from C and assembly, with picolibc, the board support, the drivers
# and crypto/common. SEMIHOSTING gives it the host's console, arguments and files in place of the UART.
# With a KIND, the sources are a scheme with NIST's API, and the test harness is the main program.
function(pqvp_add_firmware name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SEMIHOSTING" "OUTPUT;STACK_SIZE;LINKER_SCRIPT;KIND"
                        "SOURCES;LIBRARIES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "pqvp_add_firmware(${name}): expected SOURCES, got '${ARGN}'")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT "${name}.elf")
  endif()
  if(NOT arg_STACK_SIZE)
    set(arg_STACK_SIZE 512K)
  endif()
  if(NOT arg_LINKER_SCRIPT)
    set(arg_LINKER_SCRIPT "${PQVP_FIRMWARE_DIR}/bsp/virt.ld")
  endif()
  get_filename_component(script "${arg_LINKER_SCRIPT}" ABSOLUTE)
  get_filename_component(elf "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

  if(arg_KIND)
    list(APPEND arg_SOURCES "${PQVP_FIRMWARE_DIR}/apps/harness/${arg_KIND}.c")
    list(APPEND arg_LIBRARIES pqvp_firmware_harness)
  endif()
  set(libraries ${arg_LIBRARIES} pqvp_firmware_runtime)
  list(REMOVE_DUPLICATES libraries)
  set(archives "")
  foreach(library IN LISTS libraries)
    list(APPEND archives "$<TARGET_PROPERTY:${library},PQVP_ARCHIVE>")
  endforeach()
  set(system --crt0=hosted -Wl,--start-group ${archives} -lc -Wl,--end-group)
  if(arg_SEMIHOSTING)
    set(system --crt0=semihost --oslib=semihost -Wl,--undefined=stdout -lsemihost ${archives})
  endif()

  _pqvp_compile_firmware(${name} objects)
  set(link "${PQVP_FIRMWARE_CC}" ${PQVP_FIRMWARE_TARGET} -Wl,--gc-sections
           -Wl,--defsym=__stack_size=${arg_STACK_SIZE} "-T${script}" ${objects} ${system})
  add_custom_command(
    OUTPUT "${elf}"
    COMMAND ${link} -o "${elf}"
    DEPENDS ${objects} ${archives} "${script}"
    COMMENT "Linking ${name}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${elf}")
  add_dependencies(${name} ${libraries})
  set_target_properties(${name} PROPERTIES PQVP_ELF "${elf}" _PQVP_LINK "${link}")
endfunction()

block()
  file(GLOB sources CONFIGURE_DEPENDS "${PQVP_FIRMWARE_DIR}/bsp/*.[cS]"
       "${PQVP_FIRMWARE_DIR}/drivers/*.c" "${PQVP_FIRMWARE_DIR}/crypto/common/*.c")
  pqvp_add_firmware_library(pqvp_firmware_runtime SOURCES ${sources})
  pqvp_add_firmware_library(pqvp_firmware_harness
                            SOURCES "${PQVP_FIRMWARE_DIR}/apps/harness/harness.c")
endblock()

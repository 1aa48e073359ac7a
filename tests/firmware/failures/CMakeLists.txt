set(microcode "${CMAKE_CURRENT_BINARY_DIR}/short_microcode.h")
pqvp_microcode("${microcode}" short.formulas)
pqvp_add_firmware(failures_of_drivers SOURCES drivers.c tamper.c "${microcode}"
                  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT drivers.elf)

# SCHEME-IMPLEMENTATION.elf is the shipped image, with operations.c between harness and scheme.
pqvp_add_firmware_library(failures_of_operations SOURCES operations.c tamper.c)
get_target_property(archive failures_of_operations PQVP_ARCHIVE)
set(images "")
foreach(image
    ees1087ep1-hw ees1087ep1-sw frodokem640shake-hw kummer-hw kyber768card-hw kyber768cardcpa-ks2
    lightsaber-hw mldsa44-hw mlkem512-hw mlkem768-ks2 newhope1024cca-sw newhope1024cpa-sw
    ntruhps2048509-hw ntruhps2048509-sw ntrulpr653-hw r5nd1cca5d-hw rsa2048-crt saber-ks2
    sikep434-hw sntrup653-hw sntrup653-sw)
  string(REPLACE "-" "_" shipped firmware_${image})
  get_target_property(link ${shipped} _PQVP_LINK)
  get_target_property(elf ${shipped} PQVP_ELF)
  # A card's memory has no room for a handler's frames.
  list(TRANSFORM link REPLACE "smartcard\\.ld$" "virt.ld")
  list(TRANSFORM link REPLACE "__stack_size=.*" "__stack_size=512K")
  list(INSERT link 1 -Wl,--whole-archive "${archive}" -Wl,--no-whole-archive)
  add_custom_command(
    OUTPUT ${image}.elf
    COMMAND ${link} -Wl,--wrap=harness_operations,--wrap=randombytes -o ${image}.elf
    DEPENDS ${shipped} "${elf}" failures_of_operations "${archive}"
    VERBATIM)
  list(APPEND images ${image}.elf)
endforeach()

get_target_property(link firmware_mldsa44_hw _PQVP_LINK)
get_target_property(elf firmware_mldsa44_hw PQVP_ELF)
add_custom_command(
  OUTPUT unlucky_signer.elf
  COMMAND ${link} -Wl,--wrap=harness_self_test,--wrap=poly_expand_mask,--wrap=hints_count
          "-I${PQVP_FIRMWARE_DIR}" -DMLDSA_K=4 -DMLDSA_L=4
          "${CMAKE_CURRENT_SOURCE_DIR}/unlucky_signer.c" -o unlucky_signer.elf
  DEPENDS firmware_mldsa44_hw "${elf}" unlucky_signer.c
  VERBATIM)
add_custom_target(failures_of_schemes DEPENDS ${images} unlucky_signer.elf)

pqvp_test(SOURCES failures_test.cpp small_board_test.cpp
          DEPENDS pqvp failures_of_drivers failures_of_schemes)

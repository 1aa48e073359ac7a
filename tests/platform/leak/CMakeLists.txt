pqvp_add_firmware(leaky SOURCES leaky.c OPTIONS -march=rv32imac_zbb_zkne)
pqvp_add_firmware(memcheck_style SOURCES memcheck_style.c)
pqvp_add_firmware(unwritten SOURCES unwritten.c)

get_target_property(link firmware_mlkem512_hw _PQVP_LINK)
get_target_property(elf firmware_mlkem512_hw PQVP_ELF)
add_custom_command(
  OUTPUT unmarked_coins.elf
  COMMAND ${link} -Wl,--wrap=randombytes "-I${PQVP_FIRMWARE_DIR}"
          "${CMAKE_CURRENT_SOURCE_DIR}/unmarked_coins.c" -o unmarked_coins.elf
  DEPENDS firmware_mlkem512_hw "${elf}" unmarked_coins.c
  VERBATIM)
add_custom_target(unmarked_coins DEPENDS unmarked_coins.elf)

pqvp_test(SOURCES leak_test.cpp requests_test.cpp LIBRARIES platform_analysis_leak
          DEPENDS pqvp leaky memcheck_style unmarked_coins unwritten)

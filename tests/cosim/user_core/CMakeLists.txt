pqvp_add_firmware(user_core_tour SOURCES tour.c)
pqvp_test(SOURCES user_core_test.cpp
          DEPENDS pqvp user_core_tour firmware_mlkem768_hw firmware_mlkem768_sw)

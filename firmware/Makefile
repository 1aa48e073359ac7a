# Builds the library without CMake, from any folder:
#
#   make -f path/to/firmware/Makefile [IMPL=hw|sw|bitmanip] [CC=clang] [CFLAGS=...] [OUT=folder]
#
# OUT gets libpqvp_crypto.a, and libpqvp_runtime.a with the drivers and the board support.

FIRMWARE := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
IMPL = hw
OUT = build/$(IMPL)
CC = riscv64-unknown-elf-gcc
AR = riscv64-unknown-elf-ar
CFLAGS = -O2 -g -Wall -Wextra
MARCH = rv32imac
PICOLIBC = /usr/lib/picolibc/riscv64-unknown-elf

ifneq ($(findstring clang,$(shell $(CC) --version)),)
TARGET_FLAGS = --target=riscv32-unknown-elf -isystem $(PICOLIBC)/include -gdwarf-4
else
TARGET_FLAGS = -misa-spec=2.2 --specs=picolibc.specs
endif

ifeq ($(IMPL),hw)
BACKEND = hw
else ifneq ($(filter $(IMPL),sw bitmanip),)
BACKEND = sw
DEFINES = -DPQVP_CRYPTO_SOFTWARE
else
$(error IMPL must be hw, sw or bitmanip)
endif

objects = $(patsubst $(FIRMWARE)/%,$(OUT)/%.o,$(wildcard $(addprefix $(FIRMWARE)/,$(1))))
CRYPTO := $(call objects,library/*.c library/$(BACKEND)/*.c)
RUNTIME := $(call objects,bsp/*.c bsp/*.S drivers/*.c crypto/common/*.c)

ifeq ($(IMPL),bitmanip)
$(CRYPTO): EXTENSIONS = _zba_zbb_zbkb
endif

.PHONY: all
all: $(OUT)/libpqvp_crypto.a $(OUT)/libpqvp_runtime.a

$(OUT)/libpqvp_crypto.a: $(CRYPTO)
$(OUT)/libpqvp_runtime.a: $(RUNTIME)
$(OUT)/%.a:
	rm -f $@
	$(AR) qcs $@ $^

$(OUT)/%.o: $(FIRMWARE)/%
	@mkdir -p $(@D)
	$(CC) $(TARGET_FLAGS) -march=$(MARCH)$(EXTENSIONS) -mabi=ilp32 -ffunction-sections -fdata-sections \
	    -I$(FIRMWARE) $(DEFINES) $(CFLAGS) -MD -MP -c $< -o $@

-include $(CRYPTO:.o=.d) $(RUNTIME:.o=.d)

# After scripts/install-c PREFIX: PKG_CONFIG_PATH=PREFIX/lib/pkgconfig make
OUT ?= build
CFLAGS ?= -O2 -g -Wall -Wextra -Wno-missing-field-initializers -Werror
LIBDIR := $(shell pkg-config --variable=libdir tidewater)
SOURCES := main.c engine.c island.c
INPUTS := $(SOURCES) engine.h island.h $(OUT)/island.vert.h $(OUT)/island.frag.h
COMPILE = $(CC) -std=c11 -pedantic $(CFLAGS) -I$(OUT) $(shell pkg-config --cflags tidewater vulkan) $(SOURCES) -o $@

all: $(OUT)/ocean $(OUT)/ocean-static

$(OUT)/ocean: $(INPUTS) $(LIBDIR)/libtidewater.so
	$(COMPILE) $(shell pkg-config --libs tidewater vulkan) -lm -Wl,-rpath,$(LIBDIR)

$(OUT)/ocean-static: $(INPUTS) $(LIBDIR)/libtidewater.a
	$(COMPILE) $(subst -ltidewater,-l:libtidewater.a,$(shell pkg-config --static --libs tidewater)) -lvulkan -lm

$(OUT)/ocean-sanitized: $(INPUTS) $(LIBDIR)/libtidewater.so
	$(COMPILE) -fsanitize=address,undefined -fno-sanitize-recover=all \
		$(shell pkg-config --libs tidewater vulkan) -lm -Wl,-rpath,$(LIBDIR)

$(OUT)/island.%.h: island.%
	mkdir -p $(OUT)
	glslangValidator --quiet -V --vn island_$* $< -o $@

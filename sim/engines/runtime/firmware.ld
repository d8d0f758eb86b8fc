/* Added to the linker's own script for each firmware image. platform/image.c reads the symbols. */

/* Constructors run at each boot of each device, not when the image is loaded. */
SECTIONS {
    .hexbench_constructors : {
        hexbench_constructors = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        hexbench_constructors_end = .;
        QUAD(0)
    }
} INSERT BEFORE .dynamic;

SECTIONS {
    .hexbench_fence (NOLOAD) : {
        . = hexbench_ram + MAX(ALIGN(. - hexbench_ram, 32), 32);
        hexbench_ram_end = .;
        . += 128K;
        hexbench_fence_end = .;
    }
    hexbench_ram = ADDR(.data);
    hexbench_constants = ADDR(.rodata);
    hexbench_constants_end = ADDR(.rodata) + SIZEOF(.rodata);
} INSERT AFTER .bss;

VERSION {
    {
        global: setup; loop; hexbench_*;
        local: *;
    };
}

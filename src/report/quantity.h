/* Numbers as a reader wants them: "12.5 µs", "64 KiB", "1,024". */
#pragma once

enum quantity {
    QUANTITY_NUMBER,
    QUANTITY_SECONDS,
    QUANTITY_BYTES,
    QUANTITY_BANDWIDTH, /* bytes per second */
    QUANTITY_SHARE,     /* 0.25 is shown as 25 % */
    QUANTITY_JOULES,
};

struct quantity_text {
    char text[40];
};

/* Three significant digits, but whole numbers in full. NaN is a dash. */
struct quantity_text quantity_text(double value, enum quantity unit);

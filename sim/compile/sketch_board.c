#include "sketch_board.h"

#include "base/files.h"
#include "platformio.h"
#include "sketch.h"

static const char *const BOARD_NAMES[] = {[LIBRARY_BLINKLIB] = "blink",
                                          [LIBRARY_BLINKLIB_FORK] = "blink",
                                          [LIBRARY_UNO] = "uno",
                                          [LIBRARY_ESP8266] = "esp8266",
                                          [LIBRARY_ESP32] = "esp32"};

#define BLINKS_NAMES                                                                               \
    "blinklib|FOREACH_FACE|FACE_COUNT|set(Face)?Color(OnFace)?|makeColor(RGB|HSB)|\\w+OnFace|"     \
    "\\w+OnAllFaces|isValueReceived\\w+|isAlone|hasWoken|ServicePortSerial|getSerialNumberByte|"   \
    "button(Down|Pressed|Released|\\w+Clicked|LongPressed)(?=\\s*\\(\\s*\\))"
#define ARDUINO_NAMES                                                                              \
    "pinMode|digital(Read|Write)|analog(Read|Write)|delay(Microseconds)?(?=\\s*\\()|micros|"       \
    "Serial(?=\\s*\\.\\s*begin)|tone(?=\\s*\\()|FastLED|Adafruit_\\w+|WiFi|painlessMesh|xTask\\w+"

/* The first that matches decides. */
static const struct {
    const char *pattern;
    library_t library;
    const char *unless; /* may be NULL */
} SIGNS[] = {
    {"esp_now\\.h|esp_wifi\\.h|freertos|[xv](?:Task|Queue|Semaphore)[A-Z]\\w+|ledc[A-Z]\\w+|"
     "ESP32\\w*|touchRead",
     LIBRARY_ESP32, NULL},
    {"ESP8266\\w*|espnow\\.h|user_interface\\.h", LIBRARY_ESP8266, NULL},
    {"D[0-8](?=\\s*[,);]|[ \\t]*\\r?\\n)", LIBRARY_ESP8266, "define\\s+D[0-8]|D[0-8](?=\\s*=[^=])"},
    {"WiFi\\w*|painlessMesh|ESP(?=\\.)|Serial\\.printf|Serial2|IRAM_ATTR|std(?=::)|esp_\\w+",
     LIBRARY_ESP32, NULL},
    {"pinMode\\s*\\(\\s*[23]\\d|\\w*(?i:pin)\\w*[ \\t=]+[23]\\d", LIBRARY_ESP32, NULL},
};

library_t library_of_board(const char *board) {
    for (library_t library = LIBRARY_BLINKLIB; library <= LIBRARY_ESP32; library++) {
        if (g_ascii_strcasecmp(board, BOARD_NAMES[library]) == 0) {
            return library;
        }
    }
    return LIBRARY_NONE;
}

const char *board_of_library(library_t library) {
    return BOARD_NAMES[library];
}

static char *read_code(const char *path) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = sketch_folder(path);
    g_autoptr(GString) all = g_string_new(NULL);
    if (is_platformio(path)) {
        sketch_add_code(folder, true, files);
    } else {
        sketch_add_files(path, files, files, NULL);
    }
    g_autoptr(GPtrArray) headers = files_in(folder, ".h");
    for (guint i = 0; i < files->len + headers->len; i++) {
        bool is_header = i >= files->len;
        const char *file = is_header ? headers->pdata[i - files->len] : files->pdata[i];
        g_autofree char *name = g_path_get_basename(file);
        g_autofree char *text = NULL;
        if ((!is_header || g_strstr_len(all->str, -1, name) != NULL) &&
            g_file_get_contents(file, &text, NULL, NULL)) {
            g_string_append_printf(all, "%s\n", text);
        }
    }
    return sketch_without_prose(all->str);
}

static char *find_name(const char *code, const char *names) {
    g_autofree char *pattern = g_strdup_printf("\\b(%s)\\b", names);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, code, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static library_t guess(const char *path, char **reason) {
    library_t library = is_platformio(path) ? platformio_core(path) : LIBRARY_NONE;
    if (library != LIBRARY_NONE) {
        *reason = g_strdup("its platformio.ini says so");
        return library;
    }
    g_autofree char *code = read_code(path);
    g_autofree char *of_blinks = find_name(code, BLINKS_NAMES);
    g_autofree char *of_arduino = find_name(code, ARDUINO_NAMES);
    /* An Arduino sketch may well have a setColor() of its own. */
    bool is_sure = of_blinks != NULL && !g_str_equal(of_blinks, "setColor") &&
                   !g_str_has_prefix(of_blinks, "button");
    if (is_sure || (of_blinks != NULL && of_arduino == NULL)) {
        *reason = g_strdup_printf("it uses %s", of_blinks);
        return LIBRARY_BLINKLIB;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        g_autofree char *sign = find_name(code, SIGNS[i].pattern);
        g_autofree char *own = SIGNS[i].unless != NULL ? find_name(code, SIGNS[i].unless) : NULL;
        if (sign != NULL && own == NULL) {
            *reason = g_strdup_printf("it has '%s'", g_strdelimit(sign, "\t\r\n", ' '));
            return SIGNS[i].library;
        }
    }
    *reason = g_strdup("nothing in it asks for another");
    return LIBRARY_UNO;
}

library_t sketch_guess_library(const char *path, char **reason) {
    g_autofree char *unwanted = NULL;
    return guess(path, reason != NULL ? reason : &unwanted);
}

bool sketch_is_for_tiles(const char *path, const char *board, bool has_tile_options) {
    return is_sketch(path) &&
           (board != NULL
                ? library_is_blinks(library_of_board(board))
                : has_tile_options || library_is_blinks(sketch_guess_library(path, NULL)));
}

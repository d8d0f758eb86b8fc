/* The display and its keys, through ncurses. The last line is the port's own. */
#include "port.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ESCAPE_MS 25
#define ROW_BYTES 201U

typedef struct {
    char text[ROW_BYTES];
    uint8_t style;
} row_t;

static SCREEN *screen;
static row_t rows[UINT8_MAX], note = {.style = HAL_STYLE_DIM};
static bool is_stale, has_input_ended;

bool terminal_start(void) {
    static const short COLORS_OF_STYLES[] = {[HAL_STYLE_RED] = COLOR_RED,
                                             [HAL_STYLE_GREEN] = COLOR_GREEN,
                                             [HAL_STYLE_YELLOW] = COLOR_YELLOW,
                                             [HAL_STYLE_BLUE] = COLOR_BLUE};
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return false;
    }
    screen = newterm(NULL, stdout, stdin);
    if (screen == NULL) {
        port_fail(PORT_TROUBLE, "ncurses does not know this terminal; is TERM set?");
    }
    cbreak();
    noecho();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_MS);
    curs_set(0);
    start_color();
    use_default_colors();
    for (short style = HAL_STYLE_RED; style <= (short)HAL_STYLE_BLUE; style++) {
        /* Where there are bright colours, they read better: dark blue is lost on black. */
        init_pair(style, (short)(COLORS_OF_STYLES[style] + (COLORS >= 16 ? 8 : 0)), -1);
    }
    return true;
}

void terminal_stop(void) {
    if (screen != NULL) {
        endwin();
        delscreen(screen);
        screen = NULL;
    }
}

static void paint(int line, const row_t *row) {
    unsigned ink = row->style % HAL_STYLE_INVERSE;
    attr_t look = ink == HAL_STYLE_DIM ? A_DIM : ink <= HAL_STYLE_BLUE ? COLOR_PAIR(ink) : A_NORMAL;
    look |= (row->style & HAL_STYLE_INVERSE) != 0 ? A_REVERSE : A_NORMAL;
    attrset((int)look);
    mvaddnstr(line, 0, row->text, COLS);
}

void terminal_refresh(void) {
    if (screen != NULL && is_stale) {
        is_stale = false;
        erase();
        for (int line = 0; line < hal_display_rows(); line++) {
            paint(line, &rows[line]);
        }
        paint(LINES - 1, &note);
        refresh();
    }
}

void terminal_set_note(const char *text) {
    static const char LEAD[] = "  Ctrl-C quits; ";
    memcpy(note.text, LEAD, sizeof LEAD);
    port_copy_printable(note.text + strlen(LEAD), sizeof note.text - strlen(LEAD), text);
    is_stale = true;
}

int terminal_descriptor(void) {
    return has_input_ended ? -1 : STDIN_FILENO;
}

uint8_t hal_display_rows(void) {
    return screen == NULL || LINES < 1 ? 0 : LINES > UINT8_MAX ? UINT8_MAX : (uint8_t)(LINES - 1);
}

bool hal_display_print(uint8_t row, const char *text, uint8_t style) {
    if (row >= hal_display_rows()) {
        return false;
    }
    port_copy_printable(rows[row].text, sizeof rows[row].text, text);
    rows[row].style = style;
    is_stale = true;
    return true;
}

/* ERR if none waits. */
static int next_key(void) {
    struct pollfd input = {terminal_descriptor(), POLLIN, 0};
    bool is_ready = poll(&input, 1, 0) > 0;
    if (screen != NULL) {
        has_input_ended |= (input.revents & (POLLHUP | POLLERR)) != 0;
        return getch();
    }
    unsigned char byte = 0;
    has_input_ended |= is_ready && read(STDIN_FILENO, &byte, 1) != 1;
    return is_ready && !has_input_ended ? byte : ERR;
}

uint8_t hal_key_read(void) {
    int key = next_key();
    switch (key) {
    case KEY_UP:
        return HAL_KEY_UP;
    case KEY_DOWN:
        return HAL_KEY_DOWN;
    case KEY_LEFT:
        return HAL_KEY_LEFT;
    case KEY_RIGHT:
        return HAL_KEY_RIGHT;
    case KEY_RESIZE:
        is_stale = true;
        return 0;
    default:
        return key == '\n' || (key >= ' ' && key <= '~') ? (uint8_t)key : 0;
    }
}

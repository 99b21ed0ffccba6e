/* What a cell of the header says: which quantity its column holds, and in which unit. */
#include "sheet.h"

#include <fhsim/names.h>

enum { MOST_WORDS = 24, MOST_BRACKETS = 4, LONGEST_WORD = 48 };

/* "WaveFrequency_rad_s (model scale)" has four words and a bracket. */
typedef struct heading {
    csv_span words[MOST_WORDS];
    size_t word_count;
    csv_span brackets[MOST_BRACKETS]; /* What stands in them. */
    size_t bracket_count;
} heading;

static bool is_in_word(char byte) {
    return is_header_letter(byte) || is_header_digit(byte) || byte == '%' || byte == '^';
}

static const char *end_of_bracket(const char *at, const char *end) {
    for (int depth = 0; at < end; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0) {
            break;
        }
    }
    return at;
}

/* A capital after two small letters starts a word, as in WaterDepth but not in kN. */
static const char *end_of_word(const char *at, const char *end) {
    for (int small = 0; at < end && is_in_word(*at); at++) {
        if (small >= 2 && *at >= 'A' && *at <= 'Z') {
            break;
        }
        small = *at >= 'a' && *at <= 'z' ? small + 1 : 0;
    }
    return at;
}

static heading heading_of(csv_span text) {
    heading read = {.word_count = 0};
    for (const char *at = text.begin; at < text.end;) {
        if (*at == '(' || *at == '[') {
            const char *end = end_of_bracket(at, text.end);
            if (read.bracket_count < MOST_BRACKETS && end > at + 1) {
                read.brackets[read.bracket_count++] = (csv_span){at + 1, end};
            }
            at = end + (end < text.end);
        } else if (is_in_word(*at)) {
            const char *end = end_of_word(at, text.end);
            if (read.word_count < MOST_WORDS) {
                read.words[read.word_count++] = (csv_span){at, end};
            }
            at = end;
        } else {
            at++;
        }
    }
    return read;
}

static bool is_symbol(csv_span word) {
    return csv_length(word) == 1 || (csv_length(word) == 2 && (unsigned char)*word.begin >= 0xC0);
}

static bool is_word(csv_span word, const char *text) {
    return fh_is_name(word.begin, csv_length(word), text);
}

static bool is_same_word(csv_span word, csv_span name) {
    char text[LONGEST_WORD];
    if (csv_length(word) != csv_length(name) || csv_length(name) >= sizeof text) {
        return false;
    }
    snprintf(text, sizeof text, "%.*s", (int)csv_length(name), name.begin);
    return is_symbol(name) ? memcmp(word.begin, text, csv_length(word)) == 0 : is_word(word, text);
}

static csv_span words_between(const heading *of, size_t first, size_t last) {
    return (csv_span){of->words[first].begin, of->words[last].end};
}

static table_unit declared_unit(const char *text) {
    table_unit unit;
    fh_read_declared_unit(csv_whole(text ? text : ""), &unit);
    return unit;
}

/* Whether the words from `first` on are none, or only a unit of the wanted quantity. */
static bool rest_is_unit(const heading *cell, size_t first, const fh_table_column *wanted) {
    if (first == cell->word_count) {
        return true;
    }
    const table_unit quantity = declared_unit(wanted->unit);
    table_unit read;
    return fh_read_unit_like(words_between(cell, first, cell->word_count - 1), &quantity, &read) >=
           ANGLE_LEFT_OUT;
}

/* One letter is a name only if it stands alone: the N of "Force N" is no northing. */
static name_rank rank_of(const heading *cell, const heading *name, const fh_table_column *wanted) {
    const bool by_symbol = name->word_count == 1 && is_symbol(name->words[0]);
    for (size_t first = 0; name->word_count > 0 && first + name->word_count <= cell->word_count;
         first++) {
        size_t same = 0;
        while (same < name->word_count &&
               is_same_word(cell->words[first + same], name->words[same])) {
            same++;
        }
        if (same < name->word_count) {
            continue;
        }
        if (first == 0 && rest_is_unit(cell, same, wanted)) {
            return by_symbol ? BY_SYMBOL : BY_WHOLE_NAME;
        }
        return by_symbol ? NOT_NAMED : AMONG_WORDS;
    }
    return NOT_NAMED;
}

naming fh_find_name(const sheet_column *column, const fh_table_column *wanted) {
    naming best = {.rank = NOT_NAMED};
    for (size_t row = 0; row < MOST_HEADER_ROWS; row++) {
        const heading cell = heading_of(csv_whole(column->names[row] ? column->names[row] : ""));
        for (const char *at = wanted->words; *at; at += *at == '|') {
            const heading name = heading_of((csv_span){at, at + strcspn(at, "|")});
            const name_rank rank = rank_of(&cell, &name, wanted);

            /* Among equals, a name that brings its unit says more, as omega does beside frequency.
             */
            if (rank > best.rank ||
                (rank == best.rank && rank != NOT_NAMED && name.bracket_count > 0)) {
                best = (naming){rank, row, name.brackets[0]};
            }
            at += strcspn(at, "|");
        }
    }
    return best;
}

/* The best that the header has offered as a unit so far. */
typedef struct unit_search {
    const table_unit *quantity; /* Null for any. */
    unit_match match;
    table_unit unit;
    csv_span text; /* It, or else a bracket that holds no unit. */
} unit_search;

static unit_match read_unit(const unit_search *search, csv_span text, table_unit *read) {
    return search->quantity ? fh_read_unit_like(text, search->quantity, read)
                            : fh_read_plain_unit(text, read);
}

static void offer(unit_search *search, csv_span text, unit_match least) {
    table_unit read;
    const unit_match match = read_unit(search, text, &read);
    if (match >= least && match > search->match) {
        *search = (unit_search){search->quantity, match, read, text};
    }
}

/* As in S(f) and x(t). */
static bool is_argument(const heading *cell, csv_span bracket) {
    return cell->word_count > 0 && is_symbol(cell->words[0]) &&
           bracket.begin == cell->words[0].end + 1 &&
           (is_word(bracket, "t") || is_word(bracket, "f") || is_word(bracket, "w") ||
            is_word(bracket, "omega") || is_word(bracket, "ω"));
}

static bool is_temperature(csv_span rest) {
    const heading after = heading_of(rest);
    const csv_span word = after.words[0];
    return after.word_count > 0 && (is_word(word, "C") || is_word(word, "F") ||
                                    is_word(word, "Celsius") || is_word(word, "Fahrenheit"));
}

/* More words may follow the unit, as in "m below sea level". */
static void search_bracket(unit_search *search, csv_span bracket) {
    if (csv_length(bracket) == 1 && *bracket.begin == '-') {
        return; /* It says that there is no unit. */
    }
    offer(search, bracket, OTHER_QUANTITY);
    for (const char *end = bracket.end - 1; end > bracket.begin; end--) {
        if ((*end == ' ' || *end == ',') && !is_temperature((csv_span){end, bracket.end})) {
            offer(search, (csv_span){bracket.begin, end}, OTHER_QUANTITY);
        }
    }
    search->text = search->text.begin ? search->text : bracket;
}

/* Outside brackets a unit of the known quantity may stand anywhere from word `first` on, and any
 * other must end the cell. The last and longest is taken, as in "Depth in m". */
static void search_words(unit_search *search, const heading *cell, size_t first) {
    for (size_t last = cell->word_count; last-- > first;) {
        for (size_t from = first; from <= last; from++) {
            const csv_span text = words_between(cell, from, last);
            const bool is_last = last + 1 == cell->word_count;
            const bool is_capital = csv_length(text) == 1 && strchr("DGHT", *text.begin);
            if (is_capital || (!is_last && (!search->quantity || is_word(text, "in")))) {
                continue;
            }
            offer(search, text, DOUBTFUL_UNIT);

            /* A plain unit of another quantity, as in north_deg, must not pass unseen. */
            table_unit read;
            if (search->match == NO_UNIT && is_last && csv_length(text) > 1 &&
                fh_read_plain_unit(text, &read) == UNIT_FITS) {
                search->match = OTHER_QUANTITY;
                search->text = text;
            }
        }
    }
}

bool fh_is_unit(const char *text) {
    const heading cell = heading_of(csv_whole(text));
    const bool is_bracket = cell.word_count == 0 && cell.bracket_count == 1;
    table_unit read;
    return fh_read_unit_like(is_bracket ? cell.brackets[0] : csv_whole(text), &(table_unit){0},
                             &read) != NO_UNIT;
}

static unit_search search_header(const sheet *of, const sheet_column *column,
                                 const table_unit *quantity, naming named) {
    unit_search search = {.quantity = quantity};
    for (size_t row = named.header_row; row < MOST_HEADER_ROWS; row++) {
        const csv_span text = csv_whole(column->names[row] ? column->names[row] : "");
        const heading cell = heading_of(text);

        if (row > named.header_row && of->is_unit_row[row] && cell.word_count > 0) {
            search_bracket(&search, text);
        } else if (row == 0 && named.rank == NOT_NAMED && quantity && csv_length(text) > 1) {
            offer(&search, text, ANGLE_LEFT_OUT); /* The header may be nothing but units. */
        }
        for (size_t i = 0; i < cell.bracket_count; i++) {
            if (!is_argument(&cell, cell.brackets[i])) {
                search_bracket(&search, cell.brackets[i]);
            }
        }
        search_words(&search, &cell, 1);
    }
    return search;
}

static bool refuse_unit(const sheet *of, const fh_table_column *wanted,
                        const fh_table_source *source, const unit_search *search) {
    const csv_span text = search->text;
    if (search->match == DOUBTFUL_UNIT) {
        fh_csv_complain(of->csv, of->message, of->header_line, source->column,
                        "the unit '%.*s' can mean two things; write knots for a speed, kN, tf or "
                        "lbf for a force, and give a mass in kg",
                        csv_shown(text), text.begin);
    } else {
        fh_csv_complain(of->csv, of->message, of->header_line, source->column,
                        "'%.*s' is no %sunit of the %.*s; state one in brackets, such as (%s)",
                        csv_shown(text), text.begin, search->match == NO_UNIT ? "known " : "",
                        FIRST_NAME(wanted), wanted->assumed ? wanted->assumed : wanted->unit);
    }
    return false;
}

bool fh_find_factor(const sheet *of, const fh_table_column *wanted, fh_table_source *source) {
    const sheet_column *column = &of->columns[source->column - 1];
    const naming named = wanted->flags & FH_COLUMN_OTHERS ? (naming){.rank = NOT_NAMED}
                                                          : fh_find_name(column, wanted);
    const table_unit quantity = declared_unit(wanted->unit);
    const unit_search search = search_header(of, column, wanted->unit ? &quantity : NULL, named);
    source->name = column->names[named.header_row] ? column->names[named.header_row] : "";
    source->is_named = named.rank != NOT_NAMED;
    source->is_assumed = search.match != UNIT_FITS;
    if (search.match == DOUBTFUL_UNIT ||
        (wanted->unit && search.match < ANGLE_LEFT_OUT && search.text.begin)) {
        return refuse_unit(of, wanted, source, &search);
    }

    table_unit assumed = declared_unit(wanted->assumed ? wanted->assumed : wanted->unit);
    if (named.assumed.begin) {
        fh_read_declared_unit(named.assumed, &assumed);
    }
    if (search.match == UNIT_FITS) {
        source->factor = search.unit.factor / quantity.factor;
    } else if (search.match == ANGLE_LEFT_OUT) {
        source->factor = search.unit.factor * assumed.angle / quantity.factor;
    } else {
        source->factor = assumed.factor / quantity.factor;
    }
    return true;
}

/* <Connection>: one input, and an output, an element, a sum or a constant. */
#include "builder.h"

#include <math.h>

fh_status add_constant(port *input, const fh_attribute *written, bool attached) {
    fh_context *of = &input->owner->context;
    fh_problem problem;
    double *values = read_vector(memory_of(of), written->formula, input->width, &problem);
    return values ? add_constant_term(input, values, attached)
                  : fail_on(simulation_of(of), written, "%s", problem.text);
}

/* An input takes one source, and besides what is attached if it sums that. */
fh_status check_free(const port *input, bool attaching, const fh_attribute *written) {
    if (attaching && input->field->flags & FH_SUMMED) {
        return FH_OK;
    }
    FOR_EACH (const term, earlier, input->terms) {
        if (is_live(earlier) && !is_attached_term(input, earlier)) {
            return fail_on(input->owner->simulation, written,
                           "%s.%s has a source already, from %s%s", input->owner->context.name,
                           input->field->name, earlier->attached ? "an <Attach>" : "a <Connection>",
                           attaching || earlier->attached
                               ? ""
                               : "; to add outputs up, write \"a.Out + b.Out\"");
        }
    }
    return FH_OK;
}

/* Whether a point is followed by a name somewhere, as in "a.Out" but not in "1.e3". */
static bool names_an_output(const char *text) {
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++) {
        const char *start = dot;
        while (start > text && is_digit(start[-1])) {
            start--;
        }
        const bool follows_number = start < dot && (start == text || !is_letter(start[-1]));
        const bool is_exponent = (dot[1] | 0x20) == 'e' && dot[2] && strchr("0123456789+-", dot[2]);
        if (is_letter(dot[1]) && !(follows_number && is_exponent)) {
            return true;
        }
    }
    return false;
}

static fh_status read_element(const port *output, span index, size_t *element,
                              const fh_attribute *written) {
    const size_t width = output->width;
    double number = -1;
    fh_problem problem;
    if (index.length == 0 || index.text[index.length - 1] != ']' ||
        !read_number(index.text, index.length - 1, &number, &problem) || number != floor(number) ||
        number < 0 || number >= (double)width) {
        return fail_on(output->owner->simulation, written, "the elements of %s.%s are [0] to [%zu]",
                       output->owner->context.name, output->field->name, width - 1);
    }
    *element = (size_t)number;
    return FH_OK;
}

static fh_status add_term(port *input, span text, const fh_attribute *written) {
    fh_simulation *simulation = input->owner->simulation;
    const char *bracket = memchr(text.text, '[', text.length);
    const span name = bracket ? (span){text.text, (size_t)(bracket - text.text)} : text;
    const char *dot = memchr(name.text, '.', name.length);
    const char *closing = memchr(text.text, ']', text.length);

    /* A name has no operator in it, but for a dash inside the object's part. */
    bool is_plain =
        dot && name.text[0] != '-' && (!closing || closing == text.text + text.length - 1);
    for (size_t i = 0; is_plain && i < name.length; i++) {
        is_plain = !strchr("*/^(),", name.text[i]) && (name.text[i] != '-' || name.text + i < dot);
    }
    if (!is_plain) {
        return fail_on(simulation, written,
                       "a source is obj.Output, obj.Output[2], a sum of those, or a constant; "
                       "other arithmetic on signals needs a Math object");
    }
    target found;
    FH_TRY(need_port(simulation, name, OUTPUTS, written, &found));
    port *output = found.port;
    size_t element = 0;
    if (bracket) {
        FH_TRY(read_element(output, (span){bracket + 1, text.length - name.length - 1}, &element,
                            written));
    }
    const size_t width = bracket ? 1 : output->width;
    if (width != input->width) {
        return fail_on(simulation, written, "the input is %zu wide, but %.*s is %zu wide",
                       input->width, (int)text.length, text.text, width);
    }
    return add_output_term(input, output, element, false);
}

static fh_status connect_input(port *input, const fh_attribute *written) {
    fh_simulation *simulation = input->owner->simulation;
    FH_TRY(check_free(input, false, written));
    const fh_context *alone = find_object(simulation, trimmed(whole(written->text)));
    if (alone && is_letter(alone->name[0])) {
        return fail_on(simulation, written,
                       "that is an object; name one of its outputs, as %s.Output, or join "
                       "connectors with <Attach>",
                       alone->name);
    }
    if (!names_an_output(written->text)) {
        return add_constant(input, written, false);
    }
    for (span rest = whole(written->text); rest.text;) {
        FH_TRY(add_term(input, take_item(&rest, '+'), written));
    }
    return FH_OK;
}

static fh_status connect(fh_simulation *simulation, const fh_attribute *written) {
    target input;
    FH_TRY(need_port(simulation, whole(written->name), INPUTS, written, &input));
    const size_t count = input.port->terms.count;
    if (connect_input(input.port, written) == FH_OK) {
        return FH_OK;
    }
    input.port->terms.count = count; /* A sum is taken whole, or not at all. */
    input.port->excused = simulation->stage == MODEL_LOADING;
    return FH_FAIL;
}

fh_status fh_connect(fh_simulation *simulation, const fh_attribute *connection) {
    return call_with_attribute(simulation, connect, connection);
}

/* To release an input is to leave what it sums, and to drop its connector's hidden members too. */
static fh_status disconnect(fh_simulation *simulation, const char *name, bool releases) {
    target input;
    FH_TRY(need_port(simulation, whole(name), INPUTS, NULL, &input));
    drop_terms(input.port, releases);
    FOR_EACH (const port, each, input.port->owner->ports) {
        const uint32_t flags = each->field->flags;
        if (releases && flags & FH_HIDDEN && !(flags & FH_SUMMED) &&
            share_connector(input.port, each)) {
            drop_terms(each, true);
        }
    }
    return FH_OK;
}

fh_status fh_disconnect(fh_simulation *simulation, const char *input) {
    return BETWEEN_STEPS(simulation, disconnect(simulation, input ? input : "", false));
}

fh_status fh_release_input(fh_simulation *simulation, const char *input) {
    return BETWEEN_STEPS(simulation, disconnect(simulation, input ? input : "", true));
}

#include "curves.h"

#include "base/units.h"

#include <math.h>
#include <stdlib.h>

static bool read_number(const char *text, enum quantity unit, double *number)
{
    if (unit == QUANTITY_NUMBER)
        return text_to_double(text, number) && *number >= 0;
    enum unit_kind kind = unit == QUANTITY_SECONDS ? UNITS_TIME : UNITS_BANDWIDTH;
    return units_parse(text, unit == QUANTITY_BYTES ? UNITS_SIZE : kind, number);
}

static bool place_as_numbers(struct curves *curves, const struct variable *variable,
                             enum quantity unit)
{
    enum { WIDEST_LINEAR_RATIO = 4 };
    double low = INFINITY;
    double high = 0;
    for (size_t i = 0; i < variable->values.count; i++) {
        if (!read_number(variable->values.items[i]->text, unit, &curves->places[i]))
            return false;
        low = min_double(low, curves->places[i]);
        high = max_double(high, curves->places[i]);
    }
    curves->axis.unit = unit;
    curves->axis.places = curves->places;
    curves->axis.is_log = low > 0 && high > WIDEST_LINEAR_RATIO * low;
    return true;
}

static void place_values(struct curves *curves, const struct variable *variable)
{
    static const enum quantity units[] = {QUANTITY_NUMBER, QUANTITY_BANDWIDTH, QUANTITY_SECONDS,
                                          QUANTITY_BYTES};
    size_t count = variable->values.count;
    curves->places = memory_zeroed(count, sizeof *curves->places);
    const char **names = memory_zeroed(count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = variable->values.items[i]->text;
    curves->axis.names = names;
    curves->axis.name_count = count;
    for (size_t i = 0; i < LENGTH(units); i++)
        if (place_as_numbers(curves, variable, units[i]))
            return;
    for (size_t i = 0; i < count; i++)
        curves->places[i] = (double)i;
}

struct order {
    const struct curves *curves;
    size_t variables;
};

static int compare_curves(const struct order *order, const struct sweep_point *a,
                          const struct sweep_point *b)
{
    for (size_t i = 0; i < order->variables; i++)
        if (i != order->curves->variable && a->values[i] != b->values[i])
            return a->values[i]->position < b->values[i]->position ? -1 : 1;
    return 0;
}

static int compare_points(const void *first, const void *second, void *context)
{
    const struct order *order = context;
    const struct sweep_point *a = *(struct sweep_point *const *)first;
    const struct sweep_point *b = *(struct sweep_point *const *)second;
    double gap = curves_place(order->curves, a) - curves_place(order->curves, b);
    int by_curve = compare_curves(order, a, b);
    return by_curve ? by_curve : compare_double(gap, 0);
}

struct curves curves_along(const struct sweep *sweep, const struct variable *variable)
{
    struct curves curves = {(size_t)(variable - sweep->variables.items),
                            {variable == sweep->ranks ? "Ranks" : variable->name},
                            .points = sweep_points(sweep, true)};
    place_values(&curves, variable);
    struct order order = {&curves, sweep->variables.count};
    if (curves.points.count > 0)
        qsort_r(curves.points.items, curves.points.count, sizeof *curves.points.items,
                compare_points, &order);
    vector_each (point, &curves.points) {
        if (curves.list.count == 0 || compare_curves(&order, point[-1], *point) != 0)
            vector_push(&curves.list, (struct curve){point});
        vector_last(&curves.list).count++;
    }
    return curves;
}

void curves_destroy(struct curves *curves)
{
    memory_free((void *)curves->axis.names);
    memory_free(curves->places);
    vector_free(&curves->list);
    vector_free(&curves->points);
}

const struct sweep_point *curve_first_success(const struct curve *curve)
{
    for (size_t i = 0; i < curve->count; i++)
        if (!point_has_failed(curve->points[i]))
            return curve->points[i];
    return NULL;
}

void sweep_compare_ranks(const struct sweep *sweep)
{
    if (!sweep->ranks)
        return;
    struct curves curves = curves_along(sweep, sweep->ranks);
    vector_each (curve, &curves.list) {
        const struct sweep_point *base = curves.axis.places ? curve_first_success(curve) : NULL;
        for (size_t i = 0; i < curve->count; i++) {
            struct sweep_point *point = curve->points[i];
            point->speed_up = point->efficiency = NAN;
            if (!base || !(point->result.simulated_time > 0))
                continue;
            point->speed_up = base->result.simulated_time / point->result.simulated_time;
            point->efficiency =
                point->speed_up * curves_place(&curves, base) / curves_place(&curves, point);
        }
    }
    curves_destroy(&curves);
}

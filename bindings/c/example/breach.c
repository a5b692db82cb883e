// A cabin in space loses a wall tile.
#include <stdio.h>
#include <stdlib.h>

#include "plenum.h"

static void check(PlenumErrorCode code) {
    if (code == PLENUM_OK) return;
    fprintf(stderr, "%s\n", plenum_error_message());
    exit(1);
}

int main(void) {
    PlenumWorld world;
    PlenumWorldDef def = {.bounds = {.width = 12, .height = 12}, .edge_space = true};
    check(plenum_new_world(PLENUM_LAYOUT, &def, &world));

    PlenumTile hull = {.kind = PLENUM_WALL, .material = "steel"};
    PlenumTile deck = {.kind = PLENUM_FLOOR, .material = "steel", .gas = plenum_air()};
    check(plenum_set_tiles(world, def.bounds, &hull, 1, NULL, 0));
    check(plenum_set_tiles(world, (PlenumBox){.x = 1, .y = 1, .width = 10, .height = 10}, &deck, 1, NULL, 0));
    check(plenum_step(world));

    check(plenum_set_tile(world, (PlenumPos){0, 5, 0}, &(PlenumTile){.kind = PLENUM_OUTSIDE}));
    double pascals, seconds;
    do {
        const PlenumEvent *events;
        size_t count;
        check(plenum_step(world));
        check(plenum_events(world, &events, &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == PLENUM_BREACHED) printf("breach at %d, %d\n", events[i].at.x, events[i].at.y);
        }
        check(plenum_mixture_pressure(plenum_gas(world, (PlenumPos){9, 9, 0}), &pascals));
    } while (pascals > 10e3);

    check(plenum_time(world, &seconds));
    printf("unbreathable after %.0f s\n", seconds);
    check(plenum_world_free(world));
    return 0;
}

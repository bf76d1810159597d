#include "sim/physics/dynamics/joints.h"

static void *create(itg_world *world) {
    itg_dynamics *dynamics = itg_new(itg_dynamics);
    dynamics->world = world;
    dynamics->solver = itg_solver_new(dynamics);
    itg_world_track(world, "body pairs", &dynamics->pairs);
    itg_world_track(world, "body contacts", &dynamics->contacts);
    itg_world_track(world, "body gravity", &dynamics->gravity);
    return dynamics;
}

static void destroy(void *state) {
    itg_dynamics *dynamics = state;
    itg_array_free(&dynamics->pairs);
    itg_array_free(&dynamics->old_pairs);
    itg_array_free(&dynamics->contacts);
    itg_array_free(&dynamics->old_contacts);
    itg_array_free(&dynamics->gravity);
    itg_array_free(&dynamics->bodies);
    itg_array_free(&dynamics->motions);
    itg_array_free(&dynamics->responses);
    itg_array_free(&dynamics->body_in_slot);
    itg_array_free(&dynamics->parts);
    itg_array_free(&dynamics->sides);
    itg_array_free(&dynamics->contact_of);
    itg_array_free(&dynamics->next_footing);
    itg_array_free(&dynamics->early);
    itg_array_free(&dynamics->bounces);
    itg_array_free(&dynamics->joints);
    itg_map_free(&dynamics->joined);
    itg_solver_free(dynamics->solver);
    itg_free(dynamics);
}

static void step(itg_world *world, void *state, float dt) {
    itg_dynamics *dynamics = state;
    dynamics->physics = itg_physics_of(world);
    dynamics->jobs = itg_service(world, ITG_JOBS_SERVICE);
    dynamics->dt = dt;
    dynamics->step++;

    itg_gather_bodies(dynamics);
    itg_gather_joints(dynamics);
    itg_find_assemblies(dynamics);
    itg_find_contacts(dynamics);
    itg_find_islands(dynamics);
    itg_hide_seams(dynamics);
    itg_expect_bounces(dynamics);
    itg_brace_for_blows(dynamics);
    itg_solve(dynamics);
    itg_bounce_contacts(dynamics);
    itg_drop_overflows(dynamics);
    itg_report_contacts(dynamics);
    itg_fly_free_bodies(dynamics);
    itg_stop_at_walls(dynamics);
    itg_lift_sunk_corners(dynamics);
    itg_place_bodies(dynamics);
}

const itg_system itg_dynamics_system = {.name = "dynamics", .create = create, .destroy = destroy, .step = step};

void itg_dynamics_use_width(itg_world *world, itg_solver_width width) {
    itg_dynamics *dynamics = itg_service(world, itg_dynamics_system.name);
    itg_solver_use_width(dynamics->solver, width);
}

#include "runtime/api/standard.h"

#include "core/base/memory.h"
#include "integral/body.h"
#include "integral/cameras.h"
#include "integral/gizmo.h"
#include "integral/weather.h"
#include "runtime/script/script.h"
#include "sim/animation/animation.h"
#include "sim/animation/limbs/system.h"
#include "sim/content/brush.h"
#include "sim/content/camera.h"
#include "sim/content/fade.h"
#include "sim/content/language.h"
#include "sim/content/layer.h"
#include "sim/content/model.h"
#include "sim/content/players.h"
#include "sim/content/properties.h"
#include "sim/content/scenery/scenery.h"
#include "sim/content/sound.h"
#include "sim/content/sprite.h"
#include "sim/content/surface.h"
#include "sim/content/text.h"
#include "sim/content/tilemap.h"
#include "sim/game/saves.h"
#include "sim/lighting/lighting.h"
#include "sim/navigation/navigation.h"
#include "sim/physics/dynamics/dynamics.h"
#include "sim/physics/physics.h"
#include "sim/places/door.h"
#include "sim/places/entity.h"
#include "sim/places/map.h"
#include "sim/places/places.h"
#include "sim/places/progress.h"
#include "sim/places/room.h"
#include "sim/ui/system.h"
#include "sim/weather/system.h"

#include <assert.h>

/* The one list. Its order is the order of components in files, in the inspector and in drawing a node. */
static const itg_component_type *const types[] = {
    /* content */
    &itg_layer_type,
    &itg_fade_type,
    &itg_camera_type,
    &itg_tilemap_type,
    &itg_brush_type,
    &itg_model_type,
    &itg_sprite_type,
    &itg_text_type,
    &itg_surface_type,
    &itg_properties_type,
    &itg_sound_type,
    &itg_music_type,
    &itg_reverb_type,
    &itg_bus_type,
    &itg_listener_type,

    /* places */
    &itg_room_type,
    &itg_door_type,
    &itg_player_type,
    &itg_entity_type,
    &itg_persistent_type,
    &itg_map_type,
    &itg_pickup_type,
    &itg_switch_type,
    &itg_gate_type,
    &itg_checkpoint_type,
    &itg_goal_type,

    /* ui */
    &itg_theme_type,
    &itg_widget_type,
    &itg_row_type,
    &itg_column_type,
    &itg_list_type,
    &itg_label_type,
    &itg_button_type,
    &itg_toggle_type,
    &itg_slider_type,
    &itg_choice_type,
    &itg_text_field_type,

    /* physics */
    &itg_collider_type,
    &itg_box_collider_type,
    &itg_sphere_collider_type,
    &itg_capsule_collider_type,
    &itg_hull_collider_type,
    &itg_mesh_collider_type,
    &itg_collision_handler_type,
    &itg_mover_type,
    &itg_body_type,
    &itg_joint_type,
    &itg_distance_joint_type,
    &itg_hinge_joint_type,
    &itg_slider_joint_type,

    /* navigation */
    &itg_camera_control_type,
    &itg_first_person_camera_type,
    &itg_flight_camera_type,
    &itg_orbit_camera_type,

    /* lighting */
    &itg_light_type,
    &itg_light_volume_type,
    &itg_shadow_caster_type,
    &itg_environment_type,

    /* weather */
    &itg_wind_type,
    &itg_trees_type,
    &itg_vines_type,
    &itg_grass_type,
    &itg_particles_type,
    &itg_weather_type,

    /* animation */
    &itg_animator_type,
    &itg_skin_type,

    /* limbs */
    &itg_ik_type,
    &itg_look_at_type,
    &itg_bone_limit_type,
    &itg_legs_type,
    &itg_foot_type,
    &itg_hand_type,
    &itg_spring_bone_type,
    &itg_fur_type,
    &itg_ragdoll_type,

    /* handles */
    &itg_gizmo_type,
    &itg_gizmo_target_type,

    /* script */
    &itg_script_type,

    NULL,
};

/* In the order that they step. */
static const itg_system *const systems[] = {
    /* content */
    &itg_scenery_system,

    /* script */
    &itg_script_system,

    /* ui */
    &itg_joining_system,
    &itg_language_system,
    &itg_interface_system,

    /* limbs: before anything poses a bone */
    &itg_unbending_system,

    /* animation: what clips move is in place before physics meets it */
    &itg_animation_system,

    /* saves: a player who has come late is put in place before the floor is fetched */
    &itg_saves_system,

    /* places: the floor must be there before anything can fall */
    &itg_streaming_system,

    /* physics */
    &itg_dynamics_system,
    &itg_physics_system,

    /* places */
    &itg_places_system,
    &itg_progress_system,

    /* limbs */
    &itg_limbs_system,

    /* navigation */
    &itg_navigation_system,

    /* lighting */
    &itg_lighting_system,

    /* weather */
    &itg_weather_system,

    NULL,
};

itg_registry *itg_standard_registry(void) {
    itg_registry *registry = itg_registry_new();
    for (int i = 0; types[i]; i++) {
        bool registered = itg_register(registry, types[i], NULL);
        assert(registered);
        (void)registered;
    }
    itg_registry_end_engine_types(registry);
    for (int i = 0; systems[i]; i++)
        itg_register_system(registry, systems[i]);
    return registry;
}

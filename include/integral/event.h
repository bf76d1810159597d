/* Events by name. One sent to a node reaches the `event` hook of each of its components, and then its subscribers in
 * the order that they subscribed. One sent to ITG_NO_NODE reaches every active node, in tree order.
 *
 * The engine sends "begin", "activated", "deactivated" and "exiting" to every node, and "ancestors_changed" to
 * those that itg_set_parent moves. Other headers name the events of their own components. */
#pragma once

#include "integral/node.h"

typedef struct itg_component_type itg_component_type;

typedef struct {
    itg_blob name;   /* from itg_intern */
    itg_node target; /* who it is sent to */
    itg_node other;  /* the other party, if any: what was hit */
    itg_node own;    /* the part of the target that it concerns, if any: the collider that was hit */
    itg_vec3 point, normal;
    float value;
    uint32_t flags; /* the sender's to define */
    itg_blob data;  /* anything else. Scripts put their arguments here */
} itg_event;

/* False when an event sent to the node would reach no hook, so that a busy sender can pass it over. */
bool itg_is_heard(const itg_world *world, itg_node node);

/* At once. */
void itg_send(itg_world *world, itg_event event);
/* After this tick's updates and physics, in the order queued. What those queue in turn waits for the next tick. */
void itg_queue(itg_world *world, itg_event event);

typedef struct {
    itg_blob name;   /* zero for every event */
    itg_node source; /* whose events; ITG_NO_NODE for anyone's */
    itg_node listener;
    const itg_component_type *type; /* the listener's component, whose `event` hook is called */
    itg_blob method;                /* passed to the hook, so that one component can tell its subscriptions apart */
} itg_subscription;

/* Subscribing twice is subscribing once. A subscription ends with its listener's component, or its source. */
void itg_subscribe(itg_world *world, itg_subscription subscription);
/* A zero `method` ends the subscription whatever its method. */
void itg_unsubscribe(itg_world *world, itg_subscription subscription);

/**
 * Decides between events, as pure functions that the services and the client share. {@link EventVersionPrecedence} picks the
 * winner of two events of one type, and asks {@link EventVersionTieBreaker} if their versions are equal. {@link RemovalEventPrecedence}
 * and {@link ScaleRules} combine events of different types.
 */
@NullMarked
package dev.steward.events.version;

import org.jspecify.annotations.NullMarked;

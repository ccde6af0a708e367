/**
 * Decides between events, as pure functions that the services and the client share. {@link VersionRules} picks the
 * winner of two events of one type, and asks {@link VersionTieBreak} if their versions are equal. {@link RemovalRules}
 * and {@link ScaleRules} combine events of different types.
 */
@NullMarked
package dev.steward.events.version;

import org.jspecify.annotations.NullMarked;

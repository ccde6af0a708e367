/** An agent's {@code agent.conf}, in Juju's format 2.0. */
@NullMarked
package dev.steward.juju.conf;

import org.jspecify.annotations.NullMarked;

/** A client for the Juju controller API. Start at {@link dev.steward.juju.JujuClient}. */
@NullMarked
package dev.steward.juju;

import org.jspecify.annotations.NullMarked;

/** A stand-in for a Juju controller: the part of its wire protocol that Steward calls, served on loopback. */
@NullMarked
package dev.steward.sandbox.juju;

import org.jspecify.annotations.NullMarked;

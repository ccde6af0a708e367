/** The contract's rules for versions, as pure functions. */
@NullMarked
package dev.steward.events.version;

import org.jspecify.annotations.NullMarked;

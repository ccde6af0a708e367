/** The contract's rules for versions, as pure functions. */
@NullMarked
package dev.steward.runtime.lane;

import org.jspecify.annotations.NullMarked;

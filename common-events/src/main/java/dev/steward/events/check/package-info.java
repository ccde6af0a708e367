/** Holds the checks and the defensive copies that records' constructors share. */
@NullMarked
package dev.steward.events.check;

import org.jspecify.annotations.NullMarked;

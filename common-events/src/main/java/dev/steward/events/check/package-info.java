/** The checks that the records' constructors share. Not for use outside this module. */
@NullMarked
package dev.steward.events.check;

import org.jspecify.annotations.NullMarked;

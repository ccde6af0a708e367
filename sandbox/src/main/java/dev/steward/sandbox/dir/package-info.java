/** A sandbox's folder, through which other processes find it and talk to it. */
@NullMarked
package dev.steward.sandbox.dir;

import org.jspecify.annotations.NullMarked;

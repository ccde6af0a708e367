/** One round of observing, deciding and acting for each key. */
@NullMarked
package dev.steward.provisioner.work;

import org.jspecify.annotations.NullMarked;

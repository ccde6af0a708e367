/** Says what the provisioner watches and caches, and wakes the model or application that a changed object belongs to. */
@NullMarked
package dev.steward.provisioner.cache;

import org.jspecify.annotations.NullMarked;

/** A stand-in for the scheduler, the kubelet and a storage driver. No container runs and no volume holds data. */
@NullMarked
package dev.steward.sandbox.node;

import org.jspecify.annotations.NullMarked;

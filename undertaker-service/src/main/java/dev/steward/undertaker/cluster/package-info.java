/** A model's namespace and volumes in Kubernetes. */
@NullMarked
package dev.steward.undertaker.cluster;

import org.jspecify.annotations.NullMarked;

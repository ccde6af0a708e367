/** Steward's way to Kubernetes: names, labels, the ownership check, and writes that cannot hit another party's object. */
@NullMarked
package dev.steward.kubernetes;

import org.jspecify.annotations.NullMarked;

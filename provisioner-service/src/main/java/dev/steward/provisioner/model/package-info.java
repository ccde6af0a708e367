/** Reconciles one model: it keeps the namespace, and tells the other services how the model stands. */
@NullMarked
package dev.steward.provisioner.model;

import org.jspecify.annotations.NullMarked;

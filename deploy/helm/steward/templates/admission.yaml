{{- $accounts := list }}
{{- range include "steward.services" . | fromJson }}
{{- $accounts = append $accounts (printf "system:serviceaccount:%s:%s" $.Release.Namespace .fullName) }}
{{- end }}
{{- if and .Values.admissionPolicy.enabled $accounts }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ .Release.Name }}-own-objects
  labels: {{ include "steward.selector" . }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*/*"], operations: [CREATE, UPDATE, DELETE]}
  matchConditions:
    - name: by-steward
      expression: {{ printf "request.userInfo.username in %s" (toJson $accounts) | quote }}
  variables:
    # The model of the object before and after the write, and of its namespace. Empty where it is not Steward's.
    - name: owners
      expression: >-
        [dyn(oldObject), dyn(object)].filter(it, it != null).map(it,
          it.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'steward'
            ? it.metadata.labels[?'steward/model-uuid'].orValue('') : '')
    - name: namespaced
      expression: request.resource.resource != 'namespaces' && request.?namespace.orValue('') != ''
    - name: model
      expression: >-
        !variables.namespaced ? variables.owners[0]
          : namespaceObject.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'steward'
            ? namespaceObject.metadata.labels[?'steward/model-uuid'].orValue('') : ''
    - name: own
      expression: variables.model != '' && variables.owners.all(it, it == variables.model)
    # A claim of any maker before its namespace goes, or what Juju made for this very model.
    - name: clearing
      expression: >-
        variables.namespaced && variables.model != '' && request.operation == 'DELETE'
          && (request.resource.resource == 'persistentvolumeclaims'
            || ['model.juju.is/id', 'juju.io/model'].exists(key,
              oldObject.metadata.?annotations[?key].orValue('') == variables.model))
    # A claim of a stated StatefulSet, whose selector may have overwritten the managed-by label. It may grow or lose owners.
    - name: keepingClaim
      expression: >-
        request.resource.resource == 'persistentvolumeclaims' && request.operation == 'UPDATE' && variables.model != ''
          && oldObject.metadata.?labels[?'steward/model-uuid'].orValue('') == variables.model
          && 'steward/application' in oldObject.metadata.labels
          && ['labels', 'finalizers'].all(key, object.metadata[?key] == oldObject.metadata[?key])
          && object.metadata.?ownerReferences.orValue([]).all(it, it in oldObject.metadata.?ownerReferences.orValue([]))
          && object.spec.all(key, key == 'resources' || object.spec[?key] == oldObject.spec[?key])
    # A pod of a stated StatefulSet has none of Steward's labels, and is deleted when a rollout is stuck behind it.
    - name: replacingPod
      expression: >-
        request.resource.resource == 'pods' && request.operation == 'DELETE' && variables.model != ''
          && oldObject.metadata.?ownerReferences.orValue([]).exists(it,
            it.?controller.orValue(false) && it.apiVersion == 'apps/v1' && it.kind == 'StatefulSet')
    # A CronJob's Job has none of Steward's labels either, and is suspended and resumed with its model.
    - name: suspendingJob
      expression: >-
        request.resource.group == 'batch' && request.resource.resource == 'jobs' && request.?subResource.orValue('') == ''
          && request.operation == 'UPDATE' && variables.model != ''
          && oldObject.metadata.?ownerReferences.orValue([]).exists(it,
            it.?controller.orValue(false) && it.apiVersion == 'batch/v1' && it.kind == 'CronJob')
          && ['labels', 'finalizers', 'ownerReferences'].all(key, object.metadata[?key] == oldObject.metadata[?key])
          && [dyn(oldObject), dyn(object)].all(it,
            it.spec.all(key, key == 'suspend' || object.spec[?key] == oldObject.spec[?key])
              && it.metadata.?annotations.orValue({}).all(key, key.startsWith('steward/')
                || object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key]))
    # The models that the namespace consented to before the write, and that Steward has recorded a consent for.
    - name: marks
      expression: >-
        (variables.namespaced ? [dyn(namespaceObject)] : request.resource.resource == 'namespaces' ? [dyn(oldObject)] : [])
          .filter(it, it != null).map(it, it.metadata.?annotations.orValue({}))
    - name: consent
      expression: variables.marks.map(it, it[?'steward/adopt'].orValue('').lowerAscii())
    - name: onceAdopted
      expression: variables.model != '' && variables.marks.exists(it, it[?'steward/adopted'].orValue('') == variables.model)
    # An update that changes only Steward's labels and annotations, and a namespace's Pod Security level.
    - name: labelling
      expression: >-
        request.operation == 'UPDATE' && request.?subResource.orValue('') == ''
          && [dyn(oldObject), dyn(object)].all(it,
            it.all(key, key == 'metadata' || dyn(object)[?key] == dyn(oldObject)[?key])
              && ['finalizers', 'ownerReferences'].all(key, object.metadata[?key] == oldObject.metadata[?key])
              && it.metadata.?labels.orValue({}).all(key, key.startsWith('steward/')
                || key in ['app.kubernetes.io/managed-by', 'app.kubernetes.io/name']
                || (!variables.namespaced && key == 'pod-security.kubernetes.io/enforce')
                || object.metadata.?labels[?key] == oldObject.metadata.?labels[?key])
              && it.metadata.?annotations.orValue({}).all(key, key.startsWith('steward/') || key == 'unit.juju.is/id'
                || object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key]))
    # With consent, a model labels the namespace and then objects in it. A dry run first tries each object's manifest.
    - name: adopting
      expression: >-
        request.operation == 'UPDATE' && variables.owners[1] != '' && variables.owners[1] in variables.consent
          && (variables.namespaced
            ? variables.owners[1] == variables.model && (variables.labelling || request.?dryRun.orValue(false))
            : variables.labelling && !has(oldObject.metadata.deletionTimestamp))
    # An adopted StatefulSet goes on making claims and pods without the model's labels, also after the consent has ended.
    # Its claims are labelled, and the short form's pods are given their units' names.
    - name: followingAdoption
      expression: >-
        variables.onceAdopted && request.resource.resource in ['persistentvolumeclaims', 'pods'] && variables.labelling
          && object.metadata.name.matches('-[0-9]+$')
          && (request.resource.resource == 'pods'
            ? variables.owners[0] != '' && object.metadata.labels == oldObject.metadata.labels
            : variables.owners[1] == variables.model)
    # A volume carries no labels of Steward's, and a policy cannot look up its claim's namespace.
    - name: retaining
      expression: >-
        request.resource.resource == 'persistentvolumes' && request.operation == 'UPDATE'
          && object.spec.persistentVolumeReclaimPolicy == 'Retain'
          && size(object.spec) == size(oldObject.spec)
          && object.spec.all(key, key == 'persistentVolumeReclaimPolicy' || object.spec[key] == oldObject.spec[key])
          && ['labels', 'annotations', 'finalizers', 'ownerReferences'].all(key,
            object.metadata[?key] == oldObject.metadata[?key])
  validations:
    - expression: >-
        variables.own || variables.clearing || variables.keepingClaim || variables.replacingPod || variables.suspendingJob
          || variables.retaining || variables.adopting || variables.followingAdoption
      message: Steward may change only what carries its labels, and only in a namespace of the same model
      reason: Forbidden
    - expression: >-
        request.resource.resource != 'namespaces' || object == null
          || (object.metadata.?annotations[?'steward/adopt']
              == (oldObject == null ? optional.none() : oldObject.metadata.?annotations[?'steward/adopt'])
            && (!object.metadata.?annotations[?'steward/adopted'].hasValue()
              || object.metadata.annotations['steward/adopted'] in variables.consent
              || variables.marks.exists(it, it[?'steward/adopted'] == object.metadata.annotations[?'steward/adopted'])))
      message: Steward may not give or change the consent to an adoption
      reason: Forbidden
    {{- if not .Values.privilegedModels }}
    - expression: >-
        request.resource.resource != 'namespaces' || object == null
          || object.metadata.?labels[?'pod-security.kubernetes.io/enforce'].orValue('') in ['baseline', 'restricted']
      message: A namespace of Steward's must enforce the Pod Security baseline, as no model is privileged
      reason: Forbidden
    {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ .Release.Name }}-own-objects
  labels: {{ include "steward.selector" . }}
spec:
  policyName: {{ .Release.Name }}-own-objects
  validationActions: [Deny]
{{- end }}

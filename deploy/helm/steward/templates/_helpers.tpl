{{/* The enabled services by name, each with the defaults filled in, and with its full name and labels. */}}
{{- define "steward.services" -}}
{{- $services := dict }}
{{- range $name, $own := .Values.services }}
{{- if $own.enabled }}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) (deepCopy $own) }}
{{- $_ := set $service "fullName" (printf "%s-%s" ($.Release.Name | trunc 44 | trimSuffix "-") $name) }}
{{- $_ := set $service "selector" (dict "app.kubernetes.io/name" "steward" "app.kubernetes.io/instance" $.Release.Name "app.kubernetes.io/component" $name) }}
{{- $_ := set $services $name $service }}
{{- end }}
{{- end }}
{{- toJson $services }}
{{- end }}

{{/* The API group and the resource of each allowed kind, by its name in the provisioner's setting. */}}
{{- define "steward.kinds" -}}
{{- $kinds := dict }}
{{- range $name, $resource := .Values.allowedKinds }}
{{- if $resource }}
{{- $_ := set $kinds $name (dict "group" (splitList "." $name | rest | join ".") "resource" $resource) }}
{{- end }}
{{- end }}
{{- toJson $kinds }}
{{- end }}

{{- define "steward.selector" -}}
{"app.kubernetes.io/name": "steward", "app.kubernetes.io/instance": {{ .Release.Name | quote }}}
{{- end }}

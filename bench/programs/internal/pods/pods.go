// Package pods makes Kubernetes documents like those of an API server.
package pods

import (
	"encoding/json"
	"fmt"

	core "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/briskjson/briskjson/bench/programs/internal/work"
)

// List returns the JSON of a PodList with n pods.
func List(n int) []byte {
	list := core.PodList{TypeMeta: meta.TypeMeta{APIVersion: "v1", Kind: "PodList"}}
	list.ResourceVersion = fmt.Sprint(work.Rand.IntN(1e9))
	for range n {
		list.Items = append(list.Items, Pod())
	}
	return work.Must(json.Marshal(list))
}

// Pod returns a running pod of a Deployment, with two containers.
func Pod() core.Pod {
	app, at := work.Word()+"-"+work.Word(), meta.NewTime(work.Time())
	var p core.Pod
	p.ObjectMeta = meta.ObjectMeta{
		Name: app + "-" + work.Hex(10), Namespace: work.Word(), UID: types.UID(work.Hex(32)), ResourceVersion: fmt.Sprint(work.Rand.IntN(1e9)), CreationTimestamp: at,
		Labels:          map[string]string{"app.kubernetes.io/name": app, "pod-template-hash": work.Hex(10), "team": work.Word()},
		Annotations:     map[string]string{"prometheus.io/scrape": "true", "checksum/config": work.Hex(64)},
		OwnerReferences: []meta.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: app, UID: types.UID(work.Hex(32)), Controller: new(true)}},
		ManagedFields: []meta.ManagedFieldsEntry{{Manager: "kube-controller-manager", Operation: "Update", APIVersion: "v1", Time: &at, FieldsType: "FieldsV1",
			FieldsV1: meta.NewFieldsV1(`{"f:metadata":{"f:annotations":{".":{},"f:checksum/config":{}},"f:labels":{".":{},"f:team":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"main\"}":{".":{},"f:env":{},"f:image":{},"f:name":{},"f:ports":{},"f:resources":{".":{},"f:limits":{},"f:requests":{}}}},"f:dnsPolicy":{},"f:restartPolicy":{}}}`)}},
	}
	p.Spec = core.PodSpec{NodeName: "node-" + work.Hex(6), RestartPolicy: "Always", DNSPolicy: "ClusterFirst", ServiceAccountName: app, TerminationGracePeriodSeconds: new(int64(30)),
		Volumes:     []core.Volume{{Name: "config", VolumeSource: core.VolumeSource{ConfigMap: &core.ConfigMapVolumeSource{LocalObjectReference: core.LocalObjectReference{Name: app}}}}},
		Tolerations: []core.Toleration{{Key: "node.kubernetes.io/not-ready", Operator: "Exists", Effect: "NoExecute", TolerationSeconds: new(int64(300))}}}
	p.Status = core.PodStatus{Phase: "Running", PodIP: fmt.Sprintf("10.1.%d.%d", work.Rand.IntN(255), work.Rand.IntN(255)), StartTime: &at, QOSClass: "Burstable"}
	for _, t := range []core.PodConditionType{"Initialized", "Ready", "ContainersReady", "PodScheduled"} {
		p.Status.Conditions = append(p.Status.Conditions, core.PodCondition{Type: t, Status: "True", LastTransitionTime: at})
	}
	for _, name := range []string{"main", "proxy"} {
		amounts := core.ResourceList{"cpu": resource.MustParse(fmt.Sprintf("%dm", 50+work.Rand.IntN(900))), "memory": resource.MustParse(fmt.Sprintf("%dMi", 64+work.Rand.IntN(900)))}
		c := core.Container{Name: name, Image: "registry.example/" + app + ":" + work.Hex(7), Args: []string{"--log=info", "--" + work.Word()}, ImagePullPolicy: "IfNotPresent",
			Ports:          []core.ContainerPort{{Name: "http", ContainerPort: 8080, Protocol: "TCP"}},
			Resources:      core.ResourceRequirements{Limits: amounts, Requests: amounts},
			VolumeMounts:   []core.VolumeMount{{Name: "config", MountPath: "/etc/" + app, ReadOnly: true}},
			ReadinessProbe: &core.Probe{PeriodSeconds: 10, ProbeHandler: core.ProbeHandler{HTTPGet: &core.HTTPGetAction{Path: "/ready", Port: intstr.FromInt32(8080)}}}}
		for range 6 {
			c.Env = append(c.Env, core.EnvVar{Name: work.Word() + "_" + work.Word(), Value: work.Hex(12)})
		}
		p.Spec.Containers = append(p.Spec.Containers, c)
		p.Status.ContainerStatuses = append(p.Status.ContainerStatuses, core.ContainerStatus{Name: name, Ready: true, Image: c.Image, ImageID: "sha256:" + work.Hex(64),
			ContainerID: "containerd://" + work.Hex(64), State: core.ContainerState{Running: &core.ContainerStateRunning{StartedAt: at}}})
	}
	return p
}

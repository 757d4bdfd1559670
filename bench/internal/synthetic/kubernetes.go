package synthetic

import (
	"fmt"
	"strings"

	"github.com/briskjson/briskjson/bench/internal/fake"
	"github.com/briskjson/briskjson/bench/internal/types/plain"
)

// PodList returns a Kubernetes-like list of 50 pods.
func PodList() ([]byte, error) {
	f := newFaker()
	return compact(plain.PodList{
		TypeMeta: plain.TypeMeta{Kind: "PodList", APIVersion: "v1"},
		Metadata: plain.ListMeta{ResourceVersion: f.Digits(9)},
		Items:    fake.Several(50, f.pod),
	})
}

func (f faker) pod() plain.Pod {
	spec := f.podSpec()
	return plain.Pod{
		TypeMeta: plain.TypeMeta{Kind: "Pod", APIVersion: "v1"},
		Metadata: f.podMeta(),
		Spec:     spec,
		Status:   f.podStatus(spec.Containers),
	}
}

func (f faker) podMeta() plain.ObjectMeta {
	app, hash := f.Words(2, "-"), f.Hex(10)
	owner := app + "-" + hash
	meta := plain.ObjectMeta{
		Name:              owner + "-" + f.Hex(5),
		GenerateName:      owner + "-",
		Namespace:         f.OneOf("default", "production", "staging", "kube-system"),
		UID:               f.UUID(),
		ResourceVersion:   f.Digits(9),
		CreationTimestamp: f.Instant(),
		Labels: map[string]string{
			"app.kubernetes.io/name":    app,
			"app.kubernetes.io/version": f.version(),
			"pod-template-hash":         hash,
		},
		OwnerReferences: []plain.OwnerReference{{
			APIVersion: "apps/v1", Kind: "ReplicaSet", Name: owner, UID: f.UUID(),
			Controller: new(true), BlockOwnerDeletion: new(true),
		}},
	}
	for range f.IntN(5) {
		meta.Labels[f.Word()] = f.Word()
	}
	if f.Percent(70) {
		meta.Annotations = map[string]string{
			"checksum/config":      f.Hex(64),
			"prometheus.io/scrape": "true",
			"example.com/routing":  fmt.Sprintf(`{"upstream":%q,"weight":%d}`, f.Domain(), f.IntN(100)),
		}
	}
	return meta
}

func (f faker) podSpec() plain.PodSpec {
	volumes := fake.Several(f.Between(1, 3), f.volume)
	spec := plain.PodSpec{
		Volumes: volumes,
		Containers: fake.Several(f.Between(1, 2), func() plain.Container {
			return f.container(volumes)
		}),
		RestartPolicy:                 "Always",
		TerminationGracePeriodSeconds: new(int64(30)),
		DNSPolicy:                     "ClusterFirst",
		ServiceAccountName:            f.Word(),
		NodeName:                      "pool-" + f.Word() + "-" + f.Hex(8),
		SecurityContext:               &plain.SecurityContext{},
		SchedulerName:                 "default-scheduler",
		Priority:                      new(int32(0)),
		EnableServiceLinks:            new(true),
	}
	for _, taint := range []string{"not-ready", "unreachable"} {
		spec.Tolerations = append(spec.Tolerations, plain.Toleration{
			Key: "node.kubernetes.io/" + taint, Operator: "Exists", Effect: "NoExecute", TolerationSeconds: new(int64(300)),
		})
	}
	if f.Percent(30) {
		spec.NodeSelector = map[string]string{"kubernetes.io/os": "linux"}
	}
	return spec
}

func (f faker) volume() plain.Volume {
	volume := plain.Volume{Name: f.Words(2, "-")}
	source := &plain.VolumeSource{Name: f.Words(3, "-"), DefaultMode: new(int32(0o644))}
	switch {
	case f.Percent(15):
		certificate := fake.Several(f.Between(700, 1100), func() byte { return byte(f.Uint32()) })
		volume.TrustBundle = &plain.TrustBundle{Path: "ca.der", Certificate: certificate}
	case f.Percent(50):
		volume.Secret = source
	default:
		volume.ConfigMap = source
	}
	return volume
}

func (f faker) container(volumes []plain.Volume) plain.Container {
	name, port := f.Word(), int32(f.Between(3000, 9999))
	container := plain.Container{
		Name:  name,
		Image: "images.example.com/" + f.Word() + "/" + name + ":" + f.version(),
		Args: fake.Several(f.IntN(4), func() string {
			return "--" + f.Words(2, "-") + "=" + f.Word()
		}),
		Ports:                  []plain.ContainerPort{{Name: "http", ContainerPort: port, Protocol: "TCP"}},
		Env:                    fake.Several(f.IntN(8), f.envVar),
		Resources:              plain.Resources{Limits: f.quantities(), Requests: f.quantities()},
		TerminationMessagePath: "/dev/termination-log",
		ImagePullPolicy:        f.OneOf("IfNotPresent", "Always"),
	}
	for _, volume := range volumes {
		container.VolumeMounts = append(container.VolumeMounts, plain.VolumeMount{
			Name: volume.Name, ReadOnly: f.Percent(70), MountPath: "/etc/" + f.Words(2, "/"),
		})
	}
	if f.Percent(60) {
		container.LivenessProbe, container.ReadinessProbe = f.probe("/healthz", port), f.probe("/ready", port)
	}
	if f.Percent(40) {
		container.SecurityContext = &plain.SecurityContext{RunAsUser: new(int64(65532)), RunAsNonRoot: new(true)}
	}
	return container
}

func (f faker) version() string { return fmt.Sprintf("v%d.%d.%d", f.IntN(4), f.IntN(30), f.IntN(10)) }

func (f faker) envVar() plain.EnvVar {
	name := strings.ToUpper(f.Words(2, "_"))
	if f.Percent(25) {
		return plain.EnvVar{Name: name, ValueFrom: &plain.KeySelector{Name: f.Words(2, "-"), Key: f.Word()}}
	}
	return plain.EnvVar{Name: name, Value: f.OneOf("true", f.Digits(4), f.Word(), "https://"+f.Domain())}
}

func (f faker) quantities() map[string]string {
	return map[string]string{"cpu": f.OneOf("100m", "250m", "1", "2"), "memory": f.OneOf("128Mi", "512Mi", "2Gi")}
}

func (f faker) probe(path string, port int32) *plain.Probe {
	return &plain.Probe{
		HTTPGet:             &plain.HTTPCheck{Path: path, Port: port, Scheme: "HTTP"},
		InitialDelaySeconds: 5 * f.Int32N(4),
		TimeoutSeconds:      1,
		PeriodSeconds:       10,
		SuccessThreshold:    1,
		FailureThreshold:    3,
	}
}

func (f faker) podStatus(containers []plain.Container) plain.PodStatus {
	status := plain.PodStatus{
		Phase:     "Running",
		HostIP:    f.IP(),
		PodIP:     f.IP(),
		StartTime: new(f.Instant()),
		QOSClass:  f.OneOf("Burstable", "Guaranteed"),
	}
	for _, milestone := range []string{"Initialized", "Ready", "ContainersReady", "PodScheduled"} {
		status.Conditions = append(status.Conditions, plain.PodCondition{
			Type: milestone, Status: "True", LastTransitionTime: f.Instant(),
		})
	}
	for _, container := range containers {
		status.ContainerStatuses = append(status.ContainerStatuses, f.containerStatus(container))
	}
	return status
}

func (f faker) containerStatus(container plain.Container) plain.ContainerStatus {
	status := plain.ContainerStatus{
		Name:        container.Name,
		State:       plain.ContainerState{Running: &plain.ContainerRun{StartedAt: f.Instant()}},
		Ready:       true,
		Image:       container.Image,
		ImageID:     container.Image + "@sha256:" + f.Hex(64),
		ContainerID: "containerd://" + f.Hex(64),
		Started:     new(true),
	}
	if f.Percent(20) {
		status.RestartCount = int32(f.Between(1, 40))
		status.LastState.Terminated = &plain.ContainerExit{
			ExitCode: 137, Reason: "OOMKilled", StartedAt: f.Instant(), FinishedAt: f.Instant(),
		}
	}
	return status
}

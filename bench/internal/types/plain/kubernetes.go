package plain

import "time"

// PodList is shaped like the Kubernetes API's list of pods.
type PodList struct {
	TypeMeta
	Metadata ListMeta `json:"metadata"`
	Items    []Pod    `json:"items"`
}

// TypeMeta names the schema of an object.
type TypeMeta struct {
	Kind       string `json:"kind,omitempty"`
	APIVersion string `json:"apiVersion,omitempty"`
}

// ListMeta places a list in the history of the cluster.
type ListMeta struct {
	ResourceVersion string `json:"resourceVersion,omitempty"`
	Continue        string `json:"continue,omitempty"`
}

// Pod is a group of containers.
type Pod struct {
	TypeMeta
	Metadata ObjectMeta `json:"metadata"`
	Spec     PodSpec    `json:"spec"`
	Status   PodStatus  `json:"status"`
}

// ObjectMeta identifies an object.
type ObjectMeta struct {
	Name              string            `json:"name,omitempty"`
	GenerateName      string            `json:"generateName,omitempty"`
	Namespace         string            `json:"namespace,omitempty"`
	UID               string            `json:"uid,omitempty"`
	ResourceVersion   string            `json:"resourceVersion,omitempty"`
	Generation        int64             `json:"generation,omitempty"`
	CreationTimestamp time.Time         `json:"creationTimestamp"`
	DeletionTimestamp *time.Time        `json:"deletionTimestamp,omitempty"`
	Labels            map[string]string `json:"labels,omitempty"`
	Annotations       map[string]string `json:"annotations,omitempty"`
	OwnerReferences   []OwnerReference  `json:"ownerReferences,omitempty"`
	Finalizers        []string          `json:"finalizers,omitempty"`
}

// OwnerReference points to the object that manages another.
type OwnerReference struct {
	APIVersion         string `json:"apiVersion"`
	Kind               string `json:"kind"`
	Name               string `json:"name"`
	UID                string `json:"uid"`
	Controller         *bool  `json:"controller,omitempty"`
	BlockOwnerDeletion *bool  `json:"blockOwnerDeletion,omitempty"`
}

// PodSpec is the wanted state of a [Pod].
type PodSpec struct {
	Volumes                       []Volume          `json:"volumes,omitempty"`
	InitContainers                []Container       `json:"initContainers,omitempty"`
	Containers                    []Container       `json:"containers"`
	RestartPolicy                 string            `json:"restartPolicy,omitempty"`
	TerminationGracePeriodSeconds *int64            `json:"terminationGracePeriodSeconds,omitempty"`
	ActiveDeadlineSeconds         *int64            `json:"activeDeadlineSeconds,omitempty"`
	DNSPolicy                     string            `json:"dnsPolicy,omitempty"`
	NodeSelector                  map[string]string `json:"nodeSelector,omitempty"`
	ServiceAccountName            string            `json:"serviceAccountName,omitempty"`
	NodeName                      string            `json:"nodeName,omitempty"`
	HostNetwork                   bool              `json:"hostNetwork,omitempty"`
	SecurityContext               *SecurityContext  `json:"securityContext,omitempty"`
	Hostname                      string            `json:"hostname,omitempty"`
	SchedulerName                 string            `json:"schedulerName,omitempty"`
	Tolerations                   []Toleration      `json:"tolerations,omitempty"`
	PriorityClassName             string            `json:"priorityClassName,omitempty"`
	Priority                      *int32            `json:"priority,omitempty"`
	EnableServiceLinks            *bool             `json:"enableServiceLinks,omitempty"`
}

// Volume is storage of one of several kinds.
type Volume struct {
	Name        string        `json:"name"`
	Secret      *VolumeSource `json:"secret,omitempty"`
	ConfigMap   *VolumeSource `json:"configMap,omitempty"`
	TrustBundle *TrustBundle  `json:"trustBundle,omitempty"`
}

// VolumeSource names the object that fills a [Volume].
type VolumeSource struct {
	Name        string `json:"name"`
	DefaultMode *int32 `json:"defaultMode,omitempty"`
	Optional    *bool  `json:"optional,omitempty"`
}

// TrustBundle is a certificate held in place, written as base64.
type TrustBundle struct {
	Path        string `json:"path"`
	Certificate []byte `json:"certificate"`
}

// Container is one process of a [Pod].
type Container struct {
	Name                   string           `json:"name"`
	Image                  string           `json:"image,omitempty"`
	Command                []string         `json:"command,omitempty"`
	Args                   []string         `json:"args,omitempty"`
	WorkingDir             string           `json:"workingDir,omitempty"`
	Ports                  []ContainerPort  `json:"ports,omitempty"`
	Env                    []EnvVar         `json:"env,omitempty"`
	Resources              Resources        `json:"resources"`
	VolumeMounts           []VolumeMount    `json:"volumeMounts,omitempty"`
	LivenessProbe          *Probe           `json:"livenessProbe,omitempty"`
	ReadinessProbe         *Probe           `json:"readinessProbe,omitempty"`
	StartupProbe           *Probe           `json:"startupProbe,omitempty"`
	TerminationMessagePath string           `json:"terminationMessagePath,omitempty"`
	ImagePullPolicy        string           `json:"imagePullPolicy,omitempty"`
	SecurityContext        *SecurityContext `json:"securityContext,omitempty"`
	Stdin                  bool             `json:"stdin,omitempty"`
	TTY                    bool             `json:"tty,omitempty"`
}

// ContainerPort is a port on which a [Container] listens.
type ContainerPort struct {
	Name          string `json:"name,omitempty"`
	HostPort      int32  `json:"hostPort,omitempty"`
	ContainerPort int32  `json:"containerPort"`
	Protocol      string `json:"protocol,omitempty"`
}

// EnvVar is an environment variable, given or looked up.
type EnvVar struct {
	Name      string       `json:"name"`
	Value     string       `json:"value,omitempty"`
	ValueFrom *KeySelector `json:"valueFrom,omitempty"`
}

// KeySelector picks one key of a secret.
type KeySelector struct {
	Name string `json:"name"`
	Key  string `json:"key"`
}

// Resources bounds what a [Container] uses.
type Resources struct {
	Limits   map[string]string `json:"limits,omitempty"`
	Requests map[string]string `json:"requests,omitempty"`
}

// VolumeMount places a [Volume] in a [Container].
type VolumeMount struct {
	Name      string `json:"name"`
	ReadOnly  bool   `json:"readOnly,omitempty"`
	MountPath string `json:"mountPath"`
	SubPath   string `json:"subPath,omitempty"`
}

// Probe is a periodic health check.
type Probe struct {
	HTTPGet             *HTTPCheck `json:"httpGet,omitempty"`
	InitialDelaySeconds int32      `json:"initialDelaySeconds,omitempty"`
	TimeoutSeconds      int32      `json:"timeoutSeconds,omitempty"`
	PeriodSeconds       int32      `json:"periodSeconds,omitempty"`
	SuccessThreshold    int32      `json:"successThreshold,omitempty"`
	FailureThreshold    int32      `json:"failureThreshold,omitempty"`
}

// HTTPCheck is the request of a [Probe].
type HTTPCheck struct {
	Path   string `json:"path,omitempty"`
	Port   int32  `json:"port"`
	Host   string `json:"host,omitempty"`
	Scheme string `json:"scheme,omitempty"`
}

// SecurityContext holds the privileges of a process.
type SecurityContext struct {
	Privileged             *bool  `json:"privileged,omitempty"`
	RunAsUser              *int64 `json:"runAsUser,omitempty"`
	RunAsGroup             *int64 `json:"runAsGroup,omitempty"`
	RunAsNonRoot           *bool  `json:"runAsNonRoot,omitempty"`
	ReadOnlyRootFilesystem *bool  `json:"readOnlyRootFilesystem,omitempty"`
}

// Toleration lets a [Pod] run on a tainted node.
type Toleration struct {
	Key               string `json:"key,omitempty"`
	Operator          string `json:"operator,omitempty"`
	Value             string `json:"value,omitempty"`
	Effect            string `json:"effect,omitempty"`
	TolerationSeconds *int64 `json:"tolerationSeconds,omitempty"`
}

// PodStatus is the observed state of a [Pod].
type PodStatus struct {
	Phase             string            `json:"phase,omitempty"`
	Conditions        []PodCondition    `json:"conditions,omitempty"`
	Message           string            `json:"message,omitempty"`
	Reason            string            `json:"reason,omitempty"`
	HostIP            string            `json:"hostIP,omitempty"`
	PodIP             string            `json:"podIP,omitempty"`
	StartTime         *time.Time        `json:"startTime,omitempty"`
	ContainerStatuses []ContainerStatus `json:"containerStatuses,omitempty"`
	QOSClass          string            `json:"qosClass,omitempty"`
}

// PodCondition is one milestone of a [Pod].
type PodCondition struct {
	Type               string     `json:"type"`
	Status             string     `json:"status"`
	LastProbeTime      *time.Time `json:"lastProbeTime"`
	LastTransitionTime time.Time  `json:"lastTransitionTime"`
	Reason             string     `json:"reason,omitempty"`
	Message            string     `json:"message,omitempty"`
}

// ContainerStatus is the observed state of a [Container].
type ContainerStatus struct {
	Name         string         `json:"name"`
	State        ContainerState `json:"state"`
	LastState    ContainerState `json:"lastState"`
	Ready        bool           `json:"ready"`
	RestartCount int32          `json:"restartCount"`
	Image        string         `json:"image"`
	ImageID      string         `json:"imageID"`
	ContainerID  string         `json:"containerID,omitempty"`
	Started      *bool          `json:"started,omitempty"`
}

// ContainerState has at most one member set.
type ContainerState struct {
	Running    *ContainerRun  `json:"running,omitempty"`
	Terminated *ContainerExit `json:"terminated,omitempty"`
}

// ContainerRun describes a [Container] that is running.
type ContainerRun struct {
	StartedAt time.Time `json:"startedAt"`
}

// ContainerExit describes a [Container] that has ended.
type ContainerExit struct {
	ExitCode   int32     `json:"exitCode"`
	Reason     string    `json:"reason,omitempty"`
	StartedAt  time.Time `json:"startedAt"`
	FinishedAt time.Time `json:"finishedAt"`
}

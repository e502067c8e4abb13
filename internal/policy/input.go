package policy

import (
	"cmp"
	"encoding/json"
	"reflect"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"google.golang.org/protobuf/types/known/structpb"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	strictjson "sigs.k8s.io/json"

	"github.com/functionpreserve/function-preserve/input/v1beta1"
	"github.com/functionpreserve/function-preserve/internal/value"
)

// DecodeInput returns a valid input with its defaults. Each error names its field
// path, which those of the SDK's request.GetInput do not.
func DecodeInput(s *structpb.Struct) (*v1beta1.Input, error) {
	in := &v1beta1.Input{}
	if s == nil {
		in.Default()
		return in, nil
	}
	data, err := json.Marshal(s.AsMap())
	if err != nil {
		return nil, errors.Wrap(err, "cannot encode it as JSON")
	}
	unknown, err := strictjson.UnmarshalStrict(data, in)
	if err != nil {
		return nil, locate(err, string(data))
	}
	if len(unknown) > 0 {
		return nil, utilerrors.NewAggregate(unknown)
	}
	if err := joinErrors(validate(in)); err != nil {
		return nil, err
	}
	in.Default()
	return in, nil
}

// joinErrors takes only the first errors. Joining takes quadratic time, and a condition has room for fewer.
func joinErrors(errs field.ErrorList) error {
	return errs[:min(len(errs), 100)].ToAggregate()
}

// locate gives a type error the path of its value, list positions included.
func locate(err error, doc string) error {
	var wrong *json.UnmarshalTypeError
	if !errors.As(err, &wrong) {
		return err
	}
	at := ""
	value.ScanJSON(doc, func(p value.Path, start, end int) {
		if at == "" && int64(start) < wrong.Offset && wrong.Offset <= int64(end) {
			at = value.Format(p)
		}
	})
	want := map[reflect.Kind]string{
		reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Struct: "an object", reflect.Map: "an object",
	}[wrong.Type.Kind()]
	return errors.Errorf("%s: must be %s", at, cmp.Or(want, "a whole number"))
}

package workload

import "reflect"

// Convert returns *v as a To, whose declaration is a copy of From's. The two
// share every part that has the same type in both.
func Convert[To, From any](v *From) *To {
	to := new(To)
	convert(reflect.ValueOf(to).Elem(), reflect.ValueOf(v).Elem())
	return to
}

func convert(to, from reflect.Value) {
	t := to.Type()
	if from.CanConvert(t) {
		to.Set(from.Convert(t))
		return
	}
	if from.IsZero() {
		return
	}
	switch t.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(t.Elem()))
		convert(to.Elem(), from.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			convert(to.Field(i), from.Field(i))
		}
	case reflect.Slice:
		to.Set(reflect.MakeSlice(t, from.Len(), from.Len()))
		for i := range from.Len() {
			convert(to.Index(i), from.Index(i))
		}
	case reflect.Map:
		to.Set(reflect.MakeMap(t))
		for key, value := range from.Seq2() {
			element := reflect.New(t.Elem()).Elem()
			convert(element, value)
			to.SetMapIndex(key, element)
		}
	}
}

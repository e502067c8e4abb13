// Package moto looks into moto, the AWS emulator, without going through a provider.
package moto

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// ErrNotFound is the answer for a bucket or an object that does not exist.
var ErrNotFound = errors.New("not found")

// The accounts that the scenarios use.
const (
	DefaultAccount = "123456789012"
	OtherAccount   = "222222222222"
)

// A Server is the address of a running moto, which records its requests.
type Server string

// A scope is what a request is for.
type scope struct{ account, service, region string }

var (
	s3       = scope{DefaultAccount, "s3", "us-east-1"}
	recorder = scope{}
)

// VPCs counts the VPCs in all the accounts and regions that the scenarios use, by their Name tag.
func (s Server) VPCs(ctx context.Context) (map[string]int, error) {
	counts := map[string]int{}
	for _, in := range []scope{{DefaultAccount, "ec2", "us-east-1"}, {DefaultAccount, "ec2", "eu-west-1"}, {OtherAccount, "ec2", "us-east-1"}} {
		data, err := s.do(ctx, in, http.MethodGet, "/?Action=DescribeVpcs&Version=2016-11-15", "")
		if err != nil {
			return nil, err
		}
		var answer struct {
			Tags []struct {
				Key   string `xml:"key"`
				Value string `xml:"value"`
			} `xml:"vpcSet>item>tagSet>item"`
		}
		if err := xml.Unmarshal([]byte(data), &answer); err != nil {
			return nil, err
		}
		for _, tag := range answer.Tags {
			if tag.Key == "Name" {
				counts[tag.Value]++
			}
		}
	}
	return counts, nil
}

// Put creates a bucket, or an object in one.
func (s Server) Put(ctx context.Context, path, body string) error {
	_, err := s.do(ctx, s3, http.MethodPut, "/"+path, body)
	return err
}

// Get reads a bucket, or an object in one.
func (s Server) Get(ctx context.Context, path string) (string, error) {
	return s.do(ctx, s3, http.MethodGet, "/"+path, "")
}

// Passwords returns the master passwords that were sent for each RDS cluster, in order.
func (s Server) Passwords(ctx context.Context) (map[string][]string, error) {
	recording, err := s.do(ctx, recorder, http.MethodGet, "/moto-api/recorder/download-recording", "")
	if err != nil {
		return nil, err
	}
	passwords := map[string][]string{}
	for line := range strings.Lines(recording) {
		var request struct{ Body string }
		if !strings.HasSuffix(line, "\n") {
			break // moto is still writing it.
		}
		if err := json.Unmarshal([]byte(line), &request); err != nil {
			return nil, err
		}
		// A body that is no form has no password.
		body, _ := base64.StdEncoding.DecodeString(request.Body)
		if form, _ := url.ParseQuery(string(body)); form.Has("MasterUserPassword") {
			cluster := form.Get("DBClusterIdentifier")
			passwords[cluster] = append(passwords[cluster], form.Get("MasterUserPassword"))
		}
	}
	return passwords, nil
}

// Forget clears the recording.
func (s Server) Forget(ctx context.Context) error {
	_, err := s.do(ctx, recorder, http.MethodPost, "/moto-api/recorder/reset-recording", "")
	return err
}

func (s Server) do(ctx context.Context, in scope, method, path, body string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, method, "http://"+string(s)+path, strings.NewReader(body))
	if err != nil {
		return "", err
	}
	if in != recorder {
		// moto takes the service and the region from here, and checks no signature.
		req.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=dummy-key/20260101/"+in.region+"/"+in.service+"/aws4_request, SignedHeaders=host, Signature=0")
		req.Header.Set("X-Moto-Account-Id", in.account)
	}
	rsp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(rsp.Body)
	switch err = errors.Join(err, rsp.Body.Close()); {
	case rsp.StatusCode == http.StatusNotFound:
		return "", fmt.Errorf("%s: %w", path, ErrNotFound)
	case rsp.StatusCode != http.StatusOK:
		return "", fmt.Errorf("%s %s: %s: %s", method, path, rsp.Status, data)
	}
	return string(data), err
}

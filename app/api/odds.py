"""Odds, worked out by the rules themselves."""

from fastapi import APIRouter

router = APIRouter(prefix="/api/v1/campaigns/{campaign_id}")
